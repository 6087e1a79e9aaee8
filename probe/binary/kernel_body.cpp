#include "probe/binary/kernel_body.hpp"

#include <algorithm>

#include "probe/binary/cubin.hpp"
#include "probe/binary/ptx.hpp"

namespace cudacompat {
namespace {

// What a kernel did on its way to its end, if nothing else.
struct StraightRun {
  bool traps = false;
  bool reports = false;         // calls printf or assert
  bool formats_values = false;  // so it may be printing its results
  bool has_parameters = false;

  KernelBody body() const {
    if (traps) return KernelBody::refuses;
    if (!reports) return KernelBody::empty;
    // A kernel with no parameters that prints is doing its job.
    return has_parameters && !formats_values ? KernelBody::refuses : KernelBody::present;
  }
};

// The low nine bits of a 16-byte instruction. From `first_with_effect` on come jumps, textures and
// memory.
enum Opcode : unsigned {
  first_with_effect = 0x140,
  call_absolute = 0x143,
  load_program_counter = 0x14e,
  exit_thread = 0x14d,
  trap = 0x15c,
  load_constant = 0x182,
  store_local = 0x187,
  load_uniform_constant = 0x1ac,
};

constexpr std::uint64_t instruction_size = 16;
constexpr std::uint64_t largest_stub = 1024;
constexpr unsigned always = 7;
constexpr std::uint8_t kernel_mark = 0x10;

bool is_reporter(std::string_view function) {
  return function == "vprintf" || function == "__assertfail";
}

bool has_parameters(const Elf& cubin, std::string_view symbol) {
  constexpr std::string_view parameter_record{"\x04\x17\x0c\x00", 4};
  return contains(cubin.section_bytes(concat(".nv.info.", symbol)).text(), parameter_record);
}

KernelBody machine_code_body(const Elf& cubin, std::string_view symbol, Bytes code,
                             bool calls_only_reporters) {
  StraightRun run;
  for (std::uint64_t at = 0; code.holds(at, instruction_size); at += instruction_size) {
    const unsigned opcode = code.u16(at) & 0x1ff;
    if (opcode < first_with_effect || opcode == load_program_counter || opcode == load_constant ||
        opcode == load_uniform_constant) {
      continue;
    }
    if (code.u16(at) >> 12 != always) break;
    if (opcode == store_local) {
      run.formats_values = true;
    } else if (opcode == call_absolute && calls_only_reporters) {
      run.reports = true;
    } else if (opcode == exit_thread || opcode == trap) {
      run.traps = opcode == trap;
      run.has_parameters = run.reports && has_parameters(cubin, symbol);
      return run.body();
    } else {
      break;
    }
  }
  return KernelBody::present;
}

bool is_harmless(std::string_view instruction) {
  for (const char* start :
       {".reg", ".local", ".param", "mov.", "cvta.", "add.", "ld.param", "st.param"}) {
    if (starts_with(instruction, start)) return true;
  }
  return false;
}

// The tokens are just past the kernel's name.
KernelBody ptx_body(PtxTokens& tokens) {
  StraightRun run;
  std::string_view token;
  while (!(token = tokens.next()).empty() && token != "{" && token != ";") {
    run.has_parameters = run.has_parameters || token == ".param";
  }
  for (int depth = 1; token != ";" && !(token = tokens.next()).empty();) {
    depth += token == "{" ? 1 : token == "}" ? -1 : 0;
    if (depth == 0) return run.body();  // the end of the body returns too
    if (token == "{" || token == "}" || token == ":" || starts_with(token, "$L") ||
        starts_with(token, "Lfunc"))
      continue;
    if (token == ".loc") {
      tokens.skip_past("\n");
      continue;
    }
    run.traps = token == "trap";
    if (run.traps || token == "ret" || token == "exit") return run.body();
    const bool is_call = starts_with(token, "call");
    run.formats_values = run.formats_values || starts_with(token, "st.local");
    if (!is_call && !is_harmless(token) && !starts_with(token, "st.local")) break;
    bool reports = false;
    for (std::string_view operand; !(operand = tokens.next()).empty() && operand != ";";) {
      reports = reports || is_reporter(operand);
    }
    if (is_call && !reports) break;
    run.reports = run.reports || is_call;
  }
  return KernelBody::present;
}

}  // namespace

std::vector<Kernel> cubin_kernels(const Elf& cubin) {
  const ElfSymbols symbols = cubin.symbols();
  std::vector<ElfSymbol> kernels;
  bool calls_reporters = false;
  bool calls_others = cubin.is_object();  // a relocatable kernel may call any function
  for (std::uint64_t index = 0; index < symbols.count(); ++index) {
    const ElfSymbol symbol = symbols.at(index);
    if (symbol.type != ElfSymbol::function) continue;
    if (symbol.section == 0) {
      (is_reporter(symbols.names.name_at(symbol.name)) ? calls_reporters : calls_others) = true;
    } else if (symbol.other & kernel_mark) {
      kernels.push_back(symbol);
    } else if (symbol.value == 0) {
      calls_others = true;
    }
  }
  const bool is_readable = cubin_arch(cubin).number >= 70;
  std::vector<Kernel> result;
  for (const ElfSymbol& symbol : kernels) {
    Kernel& kernel = result.emplace_back(Kernel{symbols.names.name_at(symbol.name)});
    if (!is_readable || symbol.section >= cubin.sections().size()) continue;
    const Bytes code = cubin.sections()[symbol.section].bytes;
    if (code.size() <= largest_stub)
      kernel.body = machine_code_body(cubin, kernel.symbol, code, calls_reporters && !calls_others);
  }
  return result;
}

std::vector<Kernel> ptx_kernels(std::string_view text) {
  constexpr std::string_view mark = ".entry";
  std::vector<Kernel> kernels;
  for (size_t at = 0; (at = text.find(mark, at)) != text.npos;) {
    const std::string_view before =
        text.substr(at - std::min<size_t>(at, 16), std::min<size_t>(at, 16));
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    PtxTokens tokens(text.substr(at));
    if (tokens.next() == mark && !contains(line, ".extern") && !contains(line, "//")) {
      const std::string_view symbol = tokens.next();
      kernels.push_back({symbol, ptx_body(tokens)});
    }
    at = std::max(at + mark.size(), text.size() - tokens.rest().size());
  }
  return kernels;
}

}  // namespace cudacompat
