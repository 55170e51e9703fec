gra_line_relative:
        call gra_from_relative
gra_line_absolute:
        jp GRA_LINE
gra_line:
        ret
