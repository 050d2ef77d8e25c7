; LIB/FPRINT: writes the format at r1 to the handle r0, taking values from the words at r2.
; %d, %u and %x are numbers, %s is a string, %c a character and %% a per cent sign. A width pads on
; the left, with zeros if it starts with one. Any other conversion ends the program. Keeps r6 to r13.
include 'tao.inc'

; Output up to this long reaches the host in one piece, so processes do not mix their lines.
BUFFER equ 128
DIGITS equ 12

tool 'LIB/FPRINT'
start:
  push r6,r7,r8,r9,r10,r11
  allocstruct BUFFER+DIGITS,r8  ; r8 = the buffer
  cpy 0,r9                      ; r9 = the bytes in it
  cpy r0,r10
  cpy r1,r6
  cpy r2,r7
  loop
    call next_letter
    breakif r0=0
    if r0='%'
      call convert
    else
      call put
    endif
  endloop
  call flush
  freestruct BUFFER+DIGITS
  pop r6,r7,r8,r9,r10,r11
  ret

; Gives r0 = the format's next letter, and stays on its terminator.
next_letter:
  cpy.ub [r6],r0
  sne r0,0,r1
  add r1,r6
  ret

; Handles what follows a per cent sign. r4 = the width, r5 = the padding, r2 = the value.
convert:
  cpy 0,r4
  cpy ' ',r5
  call next_letter
  if r0='0'
    cpy r0,r5
  endif
  loop
    sub r0,'0',r1
    breakif.u r1>9
    mul 10,r4
    add r1,r4
    call next_letter
  endloop
  if r0=0
    ret
  endif
  jmpif r0='%',put
  cpy [r7],r2
  add 4,r7
  if r0='s'
    cpy r2,r1
    loop
      cpy.ub [r1],r0
      jmpif r0=0,pad_string
      add 1,r1
      sub 1,r4
    endloop
  elseif r0='c'
    sub 1,r4
    call pad
    cpy r2,r0
    jmp put
  endif
  cpy 10,r3
  cpy 0,r11  ; 1 for a minus sign
  if r0='x'
    cpy 16,r3
  elseif r0='d'
    shr r2,31,r11
  elseif r0<>'u'
    cpy r0,r2
    call flush
    push r2
    cpy STANDARD_ERROR,r0
    lea 'LIB/PRINT: there is no conversion %%%c\n',r1
    cpy sp,r2
    call start
    hostcall SERVICE_EXIT,1
  endif
  if r11<>0
    neg r2
  endif

  ; The digits are spelt backwards, into the space after the buffer.
  add r8,BUFFER+DIGITS-1,r1
  cpy.b 0,[r1]
  repeat
    remu r2,r3,r0
    divu r3,r2
    if r0>9
      add 'a'-'0'-10,r0
    endif
    add '0',r0
    sub 1,r1
    cpy.b r0,[r1]
    sub 1,r4
  until r2=0
  cpy r1,r2
  if r11<>0
    sub 1,r4
    cpy '-',r0
    if r5='0'
      call put
    else
      sub 1,r2
      cpy.b r0,[r2]
    endif
  endif
pad_string:
  call pad
  loop
    cpy.ub [r2],r0
    breakif r0=0
    call put
    add 1,r2
  endloop
  ret

pad:
  while r4>0
    cpy r5,r0
    call put
    sub 1,r4
  endwhile
  ret

; Adds the letter r0. These two change only r0, r1 and r9.
put:
  add r8,r9,r1
  cpy.b r0,[r1]
  add 1,r9
  if r9<BUFFER
    ret
  endif
flush:
  hostcall SERVICE_WRITE,r10,0,0,r8,r9
  cpy 0,r9
  ret
toolend
