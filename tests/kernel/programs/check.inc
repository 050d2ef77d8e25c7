; What the kernel's test programs share.
include 'tao.inc'

; Ends the program with status 1 and the text, formatted with r1 to r5, unless the condition holds.
macro expect condition,text
  jmpif condition,@holds
  lea text,r0
  qcall LIB/FAIL
@holds:
endmacro

; Steps a generator, and gives 16 bits.
macro random state,result
  mul 1103515245,state
  add 12345,state
  shr state,16,result
endmacro

; Spends two instructions for each count.
macro burn counter
  add 1,counter
  for counter
  next
endmacro

; Gives r0 = the program's argument, as a number.
macro number_argument index
  cpy index,r0
  qcall LIB/ARGUMENT
  qcall LIB/NUMBER
  expect r1=1,'an argument is not a number\n'
endmacro

; Opens a tool, with the `bytes` at `address`. For OPENDEVICE and OPENFARM, set r3 first.
macro spawn how,name,address=0,bytes=0
  cpy address,r1
  cpy bytes,r2
  lea name,r0
  tao how
endmacro

; Mails or reads one word, through the stack.
macro send_word mailbox,value,type=MAIL_USER
  cpy value,r1
  push r1
  cpy mailbox,r0
  cpy type,r1
  cpy sp,r2
  cpy 4,r3
  tao SENDMAIL
  freestruct 4
endmacro

macro read_word result,type=MAIL_USER
  allocstruct 4,r0
  cpy 4,r1
  cpy 1<<(type),r2
  tao READTYPE
  pop result
endmacro

macro join count
  cpy count,r0
  qcall LIB/JOIN
  cpy r0,r1
  expect r1=0,'a process ended with status %d\n'
endmacro
