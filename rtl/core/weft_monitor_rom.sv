// The program that serves control requests. It borrows the core's datapath, which costs far less
// than a second path to the memory and the registers.
module weft_monitor_rom
  import weft_tile_pkg::*;
  import weft_packet_pkg::*;
  import weft_core_pkg::*;
(
  input  logic [6:2]   address_i,
  output instruction_t instruction_o
);
  localparam logic [4:0] Zero = 5'd0, Host = 5'd1, Entry = 5'd2, A = 5'd3, B = 5'd4, Word = 5'd5;
  localparam int Next = 2;
  localparam int Write = int'(RequestWrite) / 4, Reply = Write + 4, Read = int'(RequestRead) / 4;
  localparam int Get = int'(RequestGet) / 4, Put = int'(RequestPut) / 4;
  localparam int Start = int'(RequestStart) / 4, Halt = int'(RequestHalt) / 4;
  localparam int Watch = int'(RequestWatch) / 4, Describe = int'(RequestDescribe) / 4;

  function automatic instruction_t xweft(op_e op, logic [4:0] rd, logic [4:0] rs1, logic [4:0] rs2);
    return {op, rs2, rs1, 3'd0, rd, OpcodeXweft};
  endfunction

  function automatic instruction_t go_to(int word);
    return i_type(12'(4 * word), Zero, 3'd0, Zero, OpcodeJalr);
  endfunction

  function automatic instruction_t program_word(int at);
    case (at)
      0: return xweft(OpAllocEnd, Host, Zero, Zero);
      1: return xweft(OpEndListen, Zero, Host, Zero);
      Next: return xweft(OpInWord, Entry, Host, Zero);
      Next + 1: return xweft(OpInWord, A, Host, Zero);
      Next + 2: return xweft(OpInWord, B, Host, Zero);
      Next + 3: return i_type('0, Zero, 3'd0, Word, OpcodeImmediate);
      Next + 4: return i_type('0, Entry, 3'd0, Zero, OpcodeJalr);
      Write: return xweft(OpInWord, Word, Host, Zero);
      Write + 1: return store_word('0, A, Word);
      Write + 2, Read + 2: return i_type(12'd4, A, 3'd0, A, OpcodeImmediate);
      Write + 3, Read + 3: return branch_by(-12'd6, 3'd1, A, B);
      Reply, Read + 1: return xweft(OpOutWord, Zero, Host, Word);
      Reply + 1, Read + 4: return go_to(Next);
      Read: return i_type('0, A, 3'd2, Word, OpcodeLoad);
      Get: return xweft(OpDebugSelect, Zero, A, Zero);
      Get + 1: return xweft(OpDebugGet, Word, Zero, Zero);
      Put: return xweft(OpDebugPut, Zero, A, B);
      Start: return xweft(OpThreadStart, Zero, A, B);
      Halt: return xweft(OpDebugHalt, Word, A, Zero);
      Watch: return xweft(OpDebugWatch, Word, Zero, Zero);
      Describe: return i_type(CsrFeatures, Zero, 3'd2, Word, OpcodeSystem);
      default: return go_to(Reply);
    endcase
  endfunction

  function automatic logic [31:0][31:0] whole_program();
    for (int at = 0; at < 32; at++) whole_program[at] = program_word(at);
  endfunction

  localparam logic [31:0][31:0] Program = whole_program();
  assign instruction_o = Program[address_i];
endmodule
