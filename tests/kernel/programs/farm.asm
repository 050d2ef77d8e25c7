; Runs a farm of uneven instances, checks that each ran once and that the exit notices came last,
; and prints how many tiles took part. Arguments: seed, instances (at most 1024).
include 'check.inc'

tool 'FARMER'
  number_argument 1
  push r0
  number_argument 2
  cpy r0,r7
  cpy r7,r3
  spawn OPENFARM,'WORKER',sp,4
  freestruct 4
  cpy 0,r8                        ; r8 = the results, r9 = the notices' counts, r10 = the tiles
  cpy 0,r9
  cpy 0,r10
  allocstruct NOTICE_SIZE
  while r9<r7
    cpy sp,r0
    cpy NOTICE_SIZE,r1
    tao READMAIL
    cpy [sp],r3
    if r1=MAIL_EXIT
      add r3,r9
      expect r9<=r8,'a notice came before the mail of its instances\n'
      continue
    endif
    add 1,r8
    cpy r3,r1
    expect r1<r7,'there is no instance %d\n'
    lea ran,r0
    call mark
    expect r0=0,'instance %d ran twice\n'
    shr r2,MAILBOX_TILE_SHIFT,r1
    lea used,r0
    call mark
    add 1,r10
    sub r0,r10
  endwhile
  freestruct NOTICE_SIZE
  cpy r8,r1
  cpy r10,r2
  print '%d instances on %d tiles\n'
  ret

; Sets byte r1 of the table r0, and gives r0 = what it was.
mark:
  add r0,r1,r4
  cpy.ub [r4],r0
  cpy 1,r5
  cpy.b r5,[r4]
  ret

  statics
ran: space 1024
used: space 1024
toolend

tool 'WORKER',64
  cpy r2,r6
  cpy [r0],r7
  add r6,r7
  random r7,r0
  random r7,r0
  and 4095,r0
  burn r0
  tao GETPARENT
  send_word r0,r6
  ret
toolend
