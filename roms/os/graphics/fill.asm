gra_fill: ret
