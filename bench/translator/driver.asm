; Runs the same round as native.c, from the lifted tool.
include 'tao.inc'

tool 'DRIVER',2048
  cpy 1,r0
  qcall MIX
  seq 0,r0
  quit r0
toolend
