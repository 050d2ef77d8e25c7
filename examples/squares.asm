; Opens a child, which lands on another tile, and has it square numbers by mail.
include 'tao.inc'

tool 'SQUARES/CLIENT'
  lea 'SQUARES/SERVER',r0
  cpy 0,r2                        ; No arguments.
  tao OPENCHILD
  cpy r0,r7                       ; The child's mailbox.
  allocstruct 4
  for r6,5
    cpy r6,[sp]
    cpy r7,r0
    cpy MAIL_USER,r1
    cpy sp,r2
    cpy 4,r3
    tao SENDMAIL
    cpy sp,r0
    cpy 4,r1
    tao READMAIL
    shr r2,MAILBOX_TILE_SHIFT,r1
    cpy r6,r2
    cpy [sp],r3
    print 'tile %d says that %d squared is %d\n'
  next
  freestruct 4
  ret                             ; The program ends with its first process.
toolend

tool 'SQUARES/SERVER',64
  allocstruct 4
  loop
    cpy sp,r0
    cpy 4,r1
    tao READMAIL
    cpy [sp],r0
    mul r0,r0
    cpy r0,[sp]
    cpy r2,r0                     ; Back to the sender, with the same type.
    cpy sp,r2
    cpy 4,r3
    tao SENDMAIL
  endloop
toolend
