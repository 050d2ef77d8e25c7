// The last stage: forms the result, makes the checks that need it, and gives the thread's new context.
module weft_finish
  import weft_tile_pkg::*;
  import weft_core_pkg::*;
(
  input  logic        clk_i,
  input  logic [2:0]  next_thread_i,
  input  logic        valid_i,
  input  thread_t     thread_i,
  input  accessed_t   accessed_i,  // Most of the instruction is only for the trace.
  input  logic [31:0] bank_word_i[2],
  input  logic [32:0] token_i,
  input  logic [31:0] product_i,
  output logic        write_o,
  output register_t   write_address_o,
  output logic [31:0] write_data_o,
  output context_t    state_o,
  output logic [1:0]  refill_o,
  output logic        stay_o,
  output logic        retire_o
);
  localparam int unsigned LimitBits = PcBits - 4;

  control_t control;
  context_t state;
  logic [31:0] result;
  op_e op;
  assign control = accessed_i.control;
  assign state = accessed_i.state;
  assign result = accessed_i.result;
  assign op = op_e'({1'b0, accessed_i.instruction.funct7[5:0]});

  function automatic logic [31:0] aligned(logic [31:0] word, logic [1:0] offset, logic [2:0] funct3);
    logic [15:0] half = offset[1] ? word[31:16] : word[15:0];
    logic [7:0] octet = offset[0] ? half[15:8] : half[7:0];
    if (funct3[1]) return word;
    if (funct3[0]) return {{16{half[15] && !funct3[2]}}, half};
    return {{24{octet[7] && !funct3[2]}}, octet};
  endfunction

  token_e token_class;
  logic wrong_token;
  assign token_class = !token_i[32] ? TokenWord : token_i[8] ? TokenControl : TokenByte;
  assign wrong_token = accessed_i.token && op != OpEndPeek &&
      token_class != (op == OpInWord ? TokenWord : op == OpInByte ? TokenByte : TokenControl);

  logic [LimitBits-1:0] limit[1];
  logic overflow, traps, done, monitor;
  assign monitor = is_monitor(thread_i);
  assign overflow = control.unit == UnitAlu && control.write && !control.rd[8] &&
      control.rd[4:0] == 5'd2 && limit[0] != '0 && (result[31] || result[PcBits-1:4] < limit[0]);
  assign traps = !monitor && (accessed_i.outcome == OutcomeTrap || wrong_token || overflow);
  assign done = !traps && accessed_i.outcome inside {OutcomeDone, OutcomeTrap};

  // A parked thread keeps its limit. A new one, whose context is all zero, gets this step's zero result.
  logic starts_anew;
  assign starts_anew = control.effect == EffectResume && !state.resumed;

  weft_state_ram #(.Width(LimitBits), .Depth(8)) limits (
    .clk_i,
    .write_i(valid_i && !monitor && done && (control.effect == EffectLimit || starts_anew)),
    .write_address_i(thread_i[2:0]),
    .write_data_i(result[PcBits-1:4]),
    .next_address_i('{next_thread_i}),
    .read_data_o(limit)
  );

  cause_e cause;
  always_comb begin
    cause = control.cause;
    if (accessed_i.outcome != OutcomeTrap) cause = wrong_token ? CauseWrongToken : CauseStackOverflow;

    write_data_o = result;
    if (accessed_i.outcome != OutcomeTrap) begin
      if (control.unit == UnitLoad) begin
        write_data_o = aligned(bank_word_i[result[2]], result[1:0], accessed_i.instruction.funct3);
      end else if (control.unit == UnitMultiply) begin
        write_data_o = product_i;
      end else if (accessed_i.token && !wrong_token) begin
        if (op == OpEndPeek) write_data_o = 32'(token_class);
        else write_data_o = op == OpInWord ? token_i[31:0] : 32'(token_i[7:0]);
      end
    end
  end

  assign write_o = valid_i && (traps ? cause != CauseBreakpoint : done && control.write);
  assign write_address_o = traps ? hidden_register(thread_i[2:0], HiddenMtval) : control.rd;
  assign refill_o = valid_i && done ? accessed_i.fetched : '0;
  assign stay_o = accessed_i.outcome != OutcomeBlock && !accessed_i.leaves;
  assign retire_o = valid_i && done && control.retires && !monitor;

  // The word that the PC has just left is of no more use.
  logic [1:0] left;
  assign left = accessed_i.next_pc[2] != state.pc[2] ? 2'b01 << state.pc[2] : '0;

  always_comb begin
    state_o = state;
    state_o.step = StepRun;
    state_o.cause = CauseHalted;
    state_o.resumed = accessed_i.leaves;
    if (traps) begin
      state_o.cause = cause;
      state_o.step = state.has_handler && !state.in_trap && cause != CauseBreakpoint ? StepTrapCause
                                                                                     : StepParkCause;
    end else if (done) begin
      state_o.pc = accessed_i.next_pc;
      state_o.step = control.next_step;
      state_o.buffered = accessed_i.fetched | (state.buffered & ~left);
      case (control.effect)
        EffectResume: state_o.resumed = 1'b1;
        EffectTrap: state_o.in_trap = 1'b1;
        EffectEnter: {state_o.mpie, state_o.mie} = {state.mie, 1'b0};
        EffectReturn: {state_o.in_trap, state_o.mpie, state_o.mie} = {2'b01, state.mpie};
        EffectStatus: {state_o.mpie, state_o.mie} = {result[7], result[3]};
        EffectVector: state_o.has_handler = result[PcBits-1:0] != '0;
        default: ;
      endcase
    end else if (control.unit == UnitDivide) begin
      // The divider holds a place or a result for this thread, so nothing may come between.
      state_o.step = StepSecond;
    end
  end
endmodule
