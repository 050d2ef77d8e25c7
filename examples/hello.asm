; Greets each of its arguments:  weft run examples/hello.asm -- Ada Alan
include 'tao.inc'

tool 'HELLO'
  cpy 1,r6
  loop
    cpy r6,r0
    qcall LIB/ARGUMENT
    breakif r0=0
    cpy r0,r1
    print 'Hello, %s!\n'
    add 1,r6
  endloop
  tao NETINFO
  cpy r1,r2
  cpy r0,r1
  print 'Hello from tile %d of %d.\n'
  ret
toolend
