; What a VPASM program needs to use the kernel. See docs/kernel.md.
include 'numbers.inc'

macro hostcall_field value,offset
  cpy value,lr
  cpy lr,[sp+offset]
endmacro

; Calls a host service, whose payload is `bytes` at `payload`. Gives r0 = its result and r1 = the
; length of its reply, of which `capacity` bytes at most are put at `reply`. Each argument is a
; constant or one of r0 to r13.
macro hostcall service,a=0,b=0,c=0,payload=0,bytes=0,reply=0,capacity=0
  push lr
  allocstruct HOST_REQUEST_SIZE
  hostcall_field service,HOST_REQUEST_SERVICE
  hostcall_field a,HOST_REQUEST_A
  hostcall_field b,HOST_REQUEST_B
  hostcall_field c,HOST_REQUEST_C
  hostcall_field payload,HOST_REQUEST_PAYLOAD
  hostcall_field bytes,HOST_REQUEST_BYTES
  hostcall_field reply,HOST_REQUEST_REPLY
  hostcall_field capacity,HOST_REQUEST_CAPACITY
  cpy sp,r0
  tao HOSTCALL
  freestruct HOST_REQUEST_SIZE
  pop lr
endmacro

; Gives r0 = r8 = the mailbox that has declared this name, or 0. No flags are defined.
macro enquire name,flags=0
  .if flags
    .error 'enquire has no flags'
  .endif
  lea name,r0
  tao GETSERVER
  cpy r0,r8
endmacro

; Prints a format, with r1 to r5 as its values.
macro print format
  lea format,r0
  qcall LIB/PRINT
endmacro

; Ends the process.
macro quit status
  cpy status,r0
  tao EXIT
  trap
endmacro
