// The only file that includes CLI11, which is slow to compile.
#include "probe/cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <memory>

#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/cli/cmake_command.hpp"
#include "probe/cli/commands.hpp"
#include "probe/cli/config_file.hpp"

namespace cudacompat {
namespace {

void add_text(CLI::App& command, const std::string& name, const std::string& value_name,
              std::optional<std::string>& value, const std::string& help) {
  const auto store = [&value](const std::string& text) { value = text; };
  command.add_option_function<std::string>(name, store, help)->type_name(value_name);
}

// Each use takes one value, so that a path may follow.
void add_repeated(CLI::App& command, const std::string& name, const std::string& value_name,
                  std::vector<std::string>& values, const std::string& help) {
  command.add_option(name, values, help)->type_name(value_name)->allow_extra_args(false);
}

Format read_format(const std::string& name) {
  if (name == "text") return Format::text;
  if (name == "json") return Format::json;
  if (name == "markdown") return Format::markdown;
  if (name == "html") return Format::html;
  throw InputError("'", name, "' is not a format; use text, json, markdown or html");
}

void add_options(CLI::App& command, OutputOptions& output) {
  const auto store = [&output](const std::string& name) { output.format = read_format(name); };
  command
      .add_option_function<std::string>("--format", store, "text (default), json, markdown, html")
      ->type_name("FORMAT");
  command.add_flag("--strict", output.strict, "Make warnings fail");
  command.add_flag("--verbose", output.verbose,
                   "Name every file, in place of a count and the first few");
}

void add_options(CLI::App& command, ToolkitOptions& toolkit) {
  add_text(command, "--toolkit", "X.Y", toolkit.version, "The CUDA toolkit, by version");
  add_text(command, "--nvcc", "PATH", toolkit.compiler, "The CUDA toolkit, by its compiler");
  command.get_option("--nvcc")->excludes("--toolkit");
}

void add_options(CLI::App& command, TargetOptions& targets) {
  add_repeated(command, "--gpu", "NAME", targets.gpus,
               "H100, 8.6, ampere, turing+, aws:g5 or local; repeat it or use commas");
  add_repeated(command, "--driver", "VERSION", targets.drivers,
               "550.54.14, R550, a Windows file version, or a CUDA version such as 12.4");
  add_text(command, "--os", "OS", targets.os, "linux or windows");
  add_repeated(command, "--machine", "PATH", targets.machines,
               "A snapshot, a folder of them, or a CSV file from nvidia-smi");
}

void add_options(CLI::App& command, ScanOptions& scan) {
  add_repeated(command, "--library-path", "DIR", scan.library_paths,
               "Look for dependencies here too");
  command.add_flag("--deep", scan.deep,
                   "Search all of each file for device code, NVIDIA's libraries too");
  command.add_option("--root", scan.root, "Take this folder for /, as in a container")
      ->type_name("DIR");
  add_repeated(command, "--exclude", "GLOB", scan.exclude, "Leave these files out");
  command.add_flag("--no-dependencies", scan.no_dependencies, "Do not follow shared libraries");
}

constexpr const char* kinds_of_input =
    "Programs, libraries, folders, packages, environments or images; - reads standard input";

void add_allow_partial(CLI::App& command, std::vector<std::string>& globs) {
  add_repeated(command, "--allow-partial", "GLOB", globs,
               "Files, objects or kernels that are picked by architecture at run time");
}

void add_options(CLI::App& command, DoctorOptions& options) {
  add_text(command, "--save", "FILE", options.save, "Write a snapshot of this machine");
  command.add_flag("--require-gpu", options.require_gpu, "Fail if there is no GPU");
  command.add_flag("--opengl", options.opengl, "Also try sharing a buffer with OpenGL");
  add_options(command, options.toolkit);
  command.footer("Examples:\n  cudacompat doctor\n  cudacompat doctor --save node17.json");
}

void add_options(CLI::App& command, CheckOptions& options) {
  command.add_option("PATH", options.paths, kinds_of_input);
  add_text(command, "--archs", "LIST", options.archs,
           "An architecture list in CMake's, PyTorch's or nvcc's spelling");
  add_options(command, options.toolkit);
  add_options(command, options.targets);
  add_options(command, options.scan);
  command.add_flag("--require-gpu", options.require_gpu, "Fail if there is no GPU");
  command.add_flag("--load", options.load,
                   "Also hand the code to this machine's driver; no kernel runs");
  add_allow_partial(command, options.allow_partial);
  command.footer(
      "Examples:\n  cudacompat check build/solver\n"
      "  cudacompat check --archs \"80;90\" --toolkit 12.9 --gpu \"rtx 4090\" --driver 550\n"
      "  cudacompat check dist/solver.whl --gpu turing+ --format markdown\n"
      "  docker save solver:1.4 | cudacompat check - --machine node17.json");
}

void add_options(CLI::App& command, InspectOptions& options) {
  command.add_option("PATH", options.paths, kinds_of_input)->required();
  add_options(command, options.targets);
  add_options(command, options.scan);
  command.footer(
      "Examples:\n  cudacompat inspect libsolver.so\n"
      "  cudacompat inspect dist --format json > release-1.4.json");
}

void add_options(CLI::App& command, SuggestOptions& options) {
  add_options(command, options.targets);
  add_options(command, options.toolkit);
  command.add_option("--spelling", options.spelling, "cmake (default), pytorch or nvcc")
      ->type_name("SPELLING");
  command.footer("Example:\n  cudacompat suggest --gpu T4,A100,H100 --toolkit 12.9");
}

void add_options(CLI::App& command, DiffOptions& options) {
  const std::string kinds = "A file, folder, package or saved inspect output";
  command.add_option("OLD", options.old_path, kinds)->required();
  command.add_option("NEW", options.new_path, kinds)->required();
  add_options(command, options.targets);
  add_options(command, options.scan);
  add_allow_partial(command, options.allow_partial);
  command.footer("Example:\n  cudacompat diff release-1.4.json dist");
}

void add_options(CLI::App& command, ExplainOptions& options) {
  command.add_option("ERROR", options.subject, "A CUDA error number or name, or a finding code")
      ->required();
  add_text(command, "--toolkit", "X.Y", options.toolkit, "The toolkit that gave the number");
  command.footer("Examples:\n  cudacompat explain 209\n  cudacompat explain ptx-too-new");
}

// The options of the commands that a file may configure. One file serves them all.
std::vector<std::string> configurable_options() {
  CLI::App check;
  CLI::App suggest;
  CheckOptions check_options;
  SuggestOptions suggest_options;
  add_options(check, check_options);
  add_options(check, check_options.output);
  add_options(suggest, suggest_options);
  std::vector<std::string> names;
  for (const CLI::App* command : {&check, &suggest}) {
    for (const CLI::Option* option : command->get_options()) append(names, option->get_lnames());
  }
  return names;
}

// The command line outranks a command's own table, which outranks the top of the file.
void apply_config(CLI::App& command, const std::string& path) {
  const std::vector<std::string> known = configurable_options();
  std::vector<ConfigEntry> entries = read_config_file(path);
  std::reverse(entries.begin(), entries.end());
  for (const ConfigEntry& entry : entries) {
    if (!entry.command.empty() &&
        !holds<std::string>({"check", "inspect", "suggest", "diff"}, entry.command)) {
      throw InputError(
          concat(path, ": [", entry.command, "] is none of check, inspect, suggest and diff"));
    }
    if (!holds(known, entry.option)) {
      const auto near = nearest(entry.option, known);
      throw InputError(concat(path, ": '", entry.option, "' is not an option",
                              near ? concat("; did you mean ", *near, '?') : ""));
    }
    if (!entry.command.empty() && entry.command != command.get_name()) continue;
    CLI::Option* option = command.get_option_no_throw("--" + entry.option);
    if (option == nullptr || option->count() != 0) continue;
    if (entry.values.empty() && entry.option == "gpu")
      throw InputError(path + ": gpu names no GPU");
    for (const std::string& value : entry.values) option->add_result(value);
    if (!entry.values.empty()) option->run_callback();
  }
}

// A command's options are built only once it is named, which keeps start-up short.
template <typename Options>
void add_command(CLI::App& app, const std::string& name, const std::string& help,
                 int (*run)(const Options&), int& status) {
  const auto options = std::make_shared<Options>();
  const auto config = std::make_shared<std::optional<std::string>>();
  CLI::App* command = app.add_subcommand(name, help);
  command->preparse_callback([command, options, config](size_t /*remaining*/) {
    add_options(*command, *options);
    add_options(*command, options->output);
    if (command->get_option_no_throw("--gpu") != nullptr)
      add_text(*command, "--config", "FILE", *config, "Take options from a TOML file");
  });
  command->callback([command, run, options, config, &status] {
    if (*config) apply_config(*command, **config);
    status = run(*options);
  });
}

void add_commands(CLI::App& app, int& status) {
  add_command(app, "doctor", "Is CUDA usable on this machine?", run_doctor, status);
  add_command(app, "check", "Will these binaries or this list run there?", run_check, status);
  add_command(app, "inspect", "What device code is in there?", run_inspect, status);
  add_command(app, "suggest", "The smallest list for these GPUs", run_suggest, status);
  add_command(app, "diff", "Who loses support between two releases?", run_diff, status);
  add_command(app, "explain", "What does this error or finding mean?", run_explain, status);
}

// CLI11 would only say that a subcommand is required.
void refuse_unknown_command(CLI::App& app, const std::string& word) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (starts_with(word, "-") || std::find(names.begin(), names.end(), word) != names.end()) return;
  const auto near = nearest(word, names);
  throw InputError("'", word, "' is not a command; ",
                   near ? concat("did you mean ", *near, "? The") : "the", " commands are ",
                   join(names, ", "));
}

}  // namespace

int run_command_line(int argc, char** argv) {
  if (argc > 1 && argv[1] == std::string_view("cmake"))
    return run_cmake_step({argv + 2, argv + argc});
  CLI::App app("Tells whether a CUDA build will run on a machine, and the cheapest fix if not.",
               "cudacompat");
  int status = exit_bad_input;
  add_commands(app, status);
  app.set_version_flag("--version", "cudacompat " CUDACOMPAT_VERSION);
  app.require_subcommand(1);
  app.footer(
      "Examples:\n  cudacompat doctor\n  cudacompat check build/solver --gpu H100 --driver 550\n"
      "  cudacompat check --help\n\n"
      "Exit status: 0 compatible, 1 not, 2 bad usage or input, 77 nothing could be judged.");
  if (argc > 1) refuse_unknown_command(app, argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& shown) {
    return app.exit(shown);
  } catch (const CLI::ParseError& error) {
    throw InputError(concat(error.what(), "; see --help"));
  }
  return status;
}

}  // namespace cudacompat
