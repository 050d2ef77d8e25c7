; Holds many processes with 256-byte stacks alive at once, and prints the fewest and the most on a
; tile. Arguments: how many (at most 1000), and 0 for children or 1 for a farm.
include 'check.inc'

tool 'HOST',256
  number_argument 1
  cpy r0,r7
  number_argument 2
  if r0=1
    cpy r7,r3
    spawn OPENFARM,'GUEST'
  else
    for r6,r7
      spawn OPENCHILD,'GUEST'
    next
  endif
  ; Each guest is told of the one before it, and the last is told to start leaving.
  cpy 0,r8
  for r6,r7
    read_word r0
    cpy r2,r9
    send_word r9,r8
    cpy r9,r8
    shr MAILBOX_TILE_SHIFT,r9
    lea counts,r0
    add r0,r9
    cpy.ub [r9],r0
    add 1,r0
    cpy.b r0,[r9]
  next
  send_word r8,r8
  join r7

  tao NETINFO
  cpy r1,r6
  cpy 255,r1
  cpy 0,r2
  lea counts,r3
  for r6
    cpy.ub [r3],r0
    if r0<r1
      cpy r0,r1
    endif
    if r0>r2
      cpy r0,r2
    endif
    add 1,r3
  next
  print '%d to %d on a tile\n'
  ret

  statics
counts: space 64
toolend

tool 'GUEST',256
  tao GETPARENT
  send_word r0,r0
  read_word r6
  read_word r7
  if r6<>0
    send_word r6,r6
  endif
  ret
toolend
