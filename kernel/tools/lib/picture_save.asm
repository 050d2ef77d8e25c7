; LIB/PICTURE_SAVE: saves the picture r0 as a PNG file, at the path r1 under the root, and frees it.
; Ends the program if it cannot. Keeps r6 to r13.
include 'tao.inc'

tool 'LIB/PICTURE_SAVE'
  cpy r0,r2
  cpy r1,r3
  cpy r1,r0
  qcall LIB/LENGTH
  hostcall SERVICE_PICTURE_SAVE,r2,0,0,r3,r0
  if r0<0
    if r0=-SERVICE_ERROR_DENIED
      lea 'it is outside the root folder, or not permitted',r2
    elseif r0=-SERVICE_ERROR_NOT_FOUND
      lea 'its folder does not exist',r2
    else
      lea 'the host cannot write it',r2
    endif
    cpy r3,r1
    lea 'cannot save the picture as %s: %s\n',r0
    qcall LIB/FAIL
  endif
  ret
toolend
