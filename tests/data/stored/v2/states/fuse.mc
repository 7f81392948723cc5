[M2] (Lifescope)
#R Fuse
#G 1
#@ @RULE Fuse
#@ @TABLE
#@ n_states:4
#@ neighborhood:oneDimensional
#@ symmetries:reflect
#@ var a={0,1,2,3}
#@ var b={a}
#@ 1,2,a,2
#@ 2,a,b,3
#@ @COLORS
#@ 2 255 80 0
#@ @NAMES
#@ 2 Fire
1 0 0 3 2
1 0 0 1 1
2 0 0 1 2
1 0 0 1 0
2 0 0 4 0
3 0 0 3 5
4 0 0 6 0
5 0 0 7 0
6 0 8 0 0
