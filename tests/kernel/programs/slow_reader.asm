; Senders on every other tile flood one slow reader with messages of random types, lengths and
; alignments. It reads with random masks, and each message must be its sender's oldest that fits.
; Arguments: seed, senders.
include 'check.inc'

MESSAGES equ 32
TYPES equ 3
LONGEST equ 8+127

; Gives the hash that decides a message's type, length and bytes.
macro plan seed,sender,number,hash
  mul sender,MESSAGES,hash
  add number,hash
  add seed,hash
  mul 0x9e3779b1,hash
  shr 9,hash
endmacro

tool 'READER'
  number_argument 1
  mul r0,7919,r13
  cpy r13,[seed]
  number_argument 2
  cpy r0,r7
  tao NETINFO
  cpy r1,r12
  tao MEMINFO
  cpy r0,[free_at_start]
  for r6,r7
    cpy 0,r3
    if r12>1
      sub r12,1,r3
      remu r6,r3,r3
      add 1,r3
    endif
    push r6,r13
    spawn OPENDEVICE,'SENDER',sp,8
    freestruct 8
    for r4,MESSAGES
      sub r4,1,r0
      plan r13,r6,r0,r1
      cpy -1,r2
      call count_down
    next
  next

  mul r7,MESSAGES,r6
  for r6
    random r13,r0
    and 127,r0
    burn r0
    call check_quota
    call choose_mask
    lea buffer,r0
    and r6,3,r11
    add r0,r11                    ; r11 = the message
    cpy r11,r0
    cpy LONGEST,r1
    cpy r10,r2
    tao READTYPE
    call check_message
  next
  join r7
  print 'in order\n'
  ret

; Takes r2 from the unread messages of the type of the hash r1.
count_down:
  remu r1,TYPES,r0
  shl 2,r0
  lea unread,r3
  add r3,r0
  cpy [r0],r3
  sub r2,r3
  cpy r3,[r0]
  ret

check_quota:
  if r12>1
    tao MEMINFO
    cpy [free_at_start],r1
    sub r0,r1
    expect r1<2*MAIL_QUOTA,'the mailbox has taken %d bytes\n'
  endif
  ret

; Gives r10 = some of the types that still have messages.
choose_mask:
  repeat
    random r13,r10
    and (1<<TYPES)-1,r10
    lea unread,r1
    cpy 1,r2
    for r3,TYPES
      cpy [r1],r0
      if r0=0
        not r2,r0
        and r0,r10
      endif
      add 4,r1
      shl 1,r2
    next
  until r10<>0
  shl MAIL_USER,r10
  ret

; r0 = the length and r1 = the type. The first two bytes are the sender and the message's number.
check_message:
  push r0,r1
  cpy.ub [r11],r8
  shl r8,2,r9
  lea seen,r0
  add r0,r9                       ; r9 points at a bit for each of the sender's messages
  cpy -1,r4
  repeat
    add 1,r4
    expect r4<MESSAGES,'a message came twice\n'
    cpy [seed],r0
    plan r0,r8,r4,r1
    remu r1,TYPES,r5
    add MAIL_USER,r5
    cpy [r9],r0
    shr r4,r0
    not r0
    shr r10,r5,r2
    and r2,r0
    and 1,r0
  until r0=1
  cpy.ub [r11+1],r3
  expect r3=r4,'hash %x, mask %x: message %d came instead of %d\n'
  cpy 1,r0
  shl r4,r0
  cpy [r9],r2
  or r0,r2
  cpy r2,[r9]
  cpy 1,r2
  call count_down

  pop r2,r3
  expect r3=r5,'hash %x, %d bytes: type %d is wrong\n'
  and r1,127,r0
  add 8,r0
  expect r2=r0,'hash %x: %d bytes is wrong\n'
  while r2>2
    sub 1,r2
    add r11,r2,r3
    cpy.ub [r3],r3
    mul r1,r2,r0
    and 255,r0
    expect r3=r0,'hash %x: byte %d is %d\n'
  endwhile
  ret

  statics
seed: word 0
free_at_start: word 0
unread: space 4*TYPES
seen: space 4*256
buffer: space LONGEST+3
toolend

tool 'SENDER',256
  cpy [r0+4],r7                   ; The sender's number.
  cpy [r0],r13
  cpy r13,r12
  add r7,r12
  allocstruct LONGEST+3
  cpy 0,r6
  repeat
    plan r13,r7,r6,r8
    random r12,r0
    and r0,3,r9
    add sp,r9
    and 0x3f0,r0
    burn r0
    cpy.b r7,[r9]
    cpy.b r6,[r9+1]
    and r8,127,r3
    add 8,r3
    cpy 2,r1
    repeat
      mul r8,r1,r0
      add r9,r1,r2
      cpy.b r0,[r2]
      add 1,r1
    until r1=r3
    tao GETPARENT
    remu r8,TYPES,r1
    add MAIL_USER,r1
    cpy r9,r2
    tao SENDMAIL
    add 1,r6
  until r6=MESSAGES
  freestruct LONGEST+3
  ret
toolend
