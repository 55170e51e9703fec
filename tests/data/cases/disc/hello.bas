10 PRINT "hello"
