[M2] (Lifescope)
#R B3/S23
#N Glider
#O Richard Guy, 1970
#C Five cells that walk diagonally for ever, and the signal that most Life machines run on.
#C Kind: spaceship
#C Period: 4
#C Speed: c/4 diagonal
#C Apgcode: xq4_153
$$$$$$$***$
4 0 0 1 0
5 0 0 2 0
..*$.*$
4 4 0 0 0
5 5 0 0 0
6 0 3 0 6
