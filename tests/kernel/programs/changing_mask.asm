; A tile offers its oldest held message, is told which types the reader wants, and then offers the
; oldest of those. Here the reader changes its mask between the two offers, while the sender's tile
; searches a long lane. The second offer must not pass the older messages that it now wants too.
include 'check.inc'

FILLER equ MAIL_USER
OLDER equ MAIL_USER+1
NEWER equ MAIL_USER+2
NUDGE equ MAIL_USER+3

; Gives r1 = the type of the oldest message of either type.
macro read_either one,other
  allocstruct 4,r0
  cpy 4,r1
  cpy 1<<one|1<<other,r2
  tao READTYPE
  freestruct 4
endmacro

tool 'READER'
  cpy 1,r3
  spawn OPENDEVICE,'SENDER'
  join 1
  cpy 0,r3
  spawn OPENDEVICE,'NUDGER'
  cpy r0,r6
  read_word r0,NUDGE
  cpy 20000,r0        ; Until the sender's tile has gone quiet.
  burn r0
  send_word r6,0
  read_either NEWER,NUDGE
  expect r1=NUDGE,'the nudge came after the second offer\n'
  read_either OLDER,NEWER
  expect r1=OLDER,'a message overtook older ones\n'
  read_word r0,NEWER
  print 'in order\n'
  ret
toolend

tool 'SENDER'
  tao GETPARENT
  cpy r0,r7
  for r6,MAIL_QUOTA/16
    send_word r7,0,FILLER
  next
  for r6,600
    send_word r7,0,OLDER
  next
  send_word r7,0,NEWER
  ret
toolend

tool 'NUDGER'
  tao GETPARENT
  cpy r0,r7
  send_word r7,0,NUDGE
  read_word r0
  cpy 1200,r0
  burn r0
  send_word r7,0,NUDGE
  ret
toolend
