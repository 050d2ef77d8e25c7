; Times a farm of 1,000 instances, of 2,000 to 38,000 instructions each. Its speed-up is the time on
; mesh:1x1 over the time on a larger machine.
include 'tao.inc'

INSTANCES equ 1000

tool 'FARM'
  tao GETTIME
  cpy r0,r7
  lea 'INSTANCE',r0
  cpy 0,r2
  cpy INSTANCES,r3
  tao OPENFARM
  cpy INSTANCES,r0
  qcall LIB/JOIN
  tao GETTIME
  sub r0,r7,r1
  print 'kernel.farm_cycles %u cycles\n'
  ret
toolend

; The loop has two instructions.
tool 'INSTANCE',64
  mul 0x9e3779b1,r2
  shr r2,15,r0
  xor r0,r2
  mul 0x85ebca6b,r2
  cpy 18001,r0
  mulhu r0,r2
  add 1000,r2
  for r2
  next
  ret
toolend
