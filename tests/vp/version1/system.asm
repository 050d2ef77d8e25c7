; The source that system.vp was made from, for reading only. It has a control object, a user's node,
; and every kind of LIT, binding and kernel call.
include 'tao.inc'

node job,CONTROLTP,0,TEMPLATE
  control 0,2048,DATATP,0,0,0,0
  component main-job
  compend
  tstring main,'OLD/MAIN'
nodeend job

node notes,USERTP+1,0,0
  byte 'passed over'
nodeend notes

macro open how,extra
  lea 'OLD/CHILD',r0
  lea words,r1
  cpy 4,r2
  cpy extra,r3
  tao how
endmacro

tool 'OLD/MAIN'
  cpy.b [bytes],r1
  cpy.uh [halves+2],r2
  cpy.l [longs],r3
  cpy [pointer],r5
  cpy [r5],r5
  print 'data %d %d %x %x %d\n'
  cpy [text],r0
  qcall LIB/LENGTH,SEMIVIRTUAL
  cpy [doubler],r1
  call r1
  qcall OLD/DOUBLE,EMBED
  cpy [place],r1
  call r1
  cpy r0,r1
  print 'calls %d\n'

  tao NETINFO
  cpy r0,r2
  print '%d tiles, from %d\n'
  cpy 1,r0
  tao CATCH
  cpy 4,r0
  tao FREEMEM
  cpy r0,r1
  print 'error %d\n'
  cpy 0,r0
  tao CATCH
  tao GETTIME
  cpy r0,r6
  tao YIELD
  tao GETTIME
  sub r6,r0
  sgt r0,0,r2
  cpy 100,r0
  tao ALLOCMEM
  tao FREEMEM
  tao MEMINFO
  sgt r1,100,r1
  print 'memory %d, time %d\n'

  lea 'old',r0
  tao DECLARE
  open OPENCHILD,0
  open OPENDEVICE,1
  open OPENFARM,3
  cpy 0,r6
  for r7,5
    lea buffer,r0
    cpy 8,r1
    cpy 1<<(MAIL_USER+1),r2
    tao READTYPE
    cpy [buffer],r0
    add r0,r6
  next
  cpy 0,r7
  while r7<5
    lea buffer,r0
    cpy NOTICE_SIZE,r1
    tao READMAIL
    cpy [buffer+NOTICE_COUNT],r0
    add r0,r7
  endwhile
  cpy r1,r2
  cpy r6,r1
  cpy [buffer+NOTICE_STATUS],r3
  print 'mail %d, notices of type %d with status %d\n'
  lea 'bye\n',r1
  hostcall SERVICE_WRITE,STANDARD_OUTPUT,0,0,r1,4
  quit 42

increment:
  add 1,r0
  ret

bytes: byte -3
halves: half 1,65535
words: word 100
longs: long 0x1122334455667788
string hello,'hello'
text: address hello
place: address increment
doubler: qaddress OLD/DOUBLE,VIRTUAL
  statics
buffer: space 8
pointer: address seven
seven: word 7
toolend

tool 'OLD/DOUBLE'
  add r0,r0
  ret
toolend

; Mails its argument plus its number to its parent, once it has found that by name too.
tool 'OLD/CHILD',256
  cpy [r6],r0
  add r2,r0
  push r0
  enquire 'OLD'
  tao GETMYID
  jmpif r0=r8,lost
  tao GETPARENT
  jmpif r0<>r8,lost
  cpy MAIL_USER+1,r1
  cpy sp,r2
  cpy 4,r3
  tao SENDMAIL
  quit 9
lost:
  trap
toolend
