#include "probe/place/loader.hpp"

#include <algorithm>
#include <set>

#include "matrix/model/vectors.hpp"
#include "matrix/tables/api_calls.hpp"
#include "matrix/tables/libraries.hpp"

namespace cudacompat {
namespace {

bool is_cuda_driver(const std::string& name) {
  return starts_with(name, "libcuda.so") || lowercase(name) == "nvcuda.dll";
}

bool same_name(const std::string& a, const std::string& b) {
  return a == b || (ends_with(lowercase(a), ".dll") && lowercase(a) == lowercase(b));
}

std::string shown_path(const LibraryPath& file) {
  const std::string folder = parent_of(file.path);
  const bool is_roundabout = contains(file.path, "/../") || contains(file.path, "/./");
  return file.place->name_of(is_roundabout ? joined(file.place->real_path(folder).value_or(folder),
                                                    file_name_of(file.path))
                                           : file.path);
}

// The numbers after ".so" in the name of the file itself.
std::vector<int> version_of(const LibraryPath& file) {
  const std::string name = file_name_of(file.place->real_path(file.path).value_or(""));
  std::vector<int> numbers;
  for (const std::string& part :
       split(name.substr(std::min(name.find(".so."), name.size())), "so."))
    numbers.push_back(parse_number(part).value_or(0));
  return numbers;
}

bool is_older_copy(const LoadedFile& copy, const LoadedFile& other) {
  const std::vector<int> own = version_of(copy);
  const std::vector<int> others = version_of(other);
  if (own.size() > 1 && others.size() > 1) return own < others;
  return copy.binary->linkage.exports.is_less_than(other.binary->linkage.exports);
}

// The library that should define a symbol. A symbol that names none goes by its prefix, unless the
// linker would have recorded that library's version for it.
const LoadedFile* provider_of(const Import& symbol, const Process& process) {
  const NvidiaLibrary* by_prefix =
      symbol.library.empty() ? library_with_symbol(symbol.name) : nullptr;
  if (symbol.library.empty() && (by_prefix == nullptr || !process.missing.empty())) return nullptr;
  for (const LoadedFile& file : process.files) {
    if (file.loader == nullptr) continue;
    if (by_prefix == nullptr
            ? same_name(file.name, symbol.library)
            : file.binary->code.is_nvidias() && !file.binary->linkage.exports.has_versions() &&
                  find_nvidia_library(file.name) == by_prefix) {
      return &file;
    }
  }
  return nullptr;
}

bool is_defined(const Import& symbol, const Process& process) {
  return std::any_of(process.files.begin(), process.files.end(), [&](const LoadedFile& file) {
    return file.binary->linkage.exports.provides(symbol);
  });
}

// The libraries that one opens by name, the one that it cannot do without first. Where its parts
// lie beside it, those that only another release has are not its own.
std::vector<std::string> parts_of(const LoadedFile& file) {
  std::vector<std::string> parts = parts_opened_by(file.binary->linkage.soname);
  if (parts.empty()) return parts;
  const std::string folder = parent_of(file.place->real_path(file.path).value_or(file.path));
  const auto is_elsewhere = [&](const std::string& part) {
    return !file.place->real_path(joined(folder, part));
  };
  if (!is_elsewhere(parts.front())) remove_where(parts, is_elsewhere);
  return parts;
}

// A wheel's NVRTC has only its major version in its name, but its companion has both.
RuntimeCompiler nvrtc_at(const LoadedFile& file, int major) {
  if (const std::vector<int> version = version_of(file); version.size() > 1 && version[0] >= major)
    return {{version[0], version[1]}};
  const std::string folder = parent_of(file.place->real_path(file.path).value_or(file.path));
  for (const std::string& name : file.place->names_in(folder)) {
    std::string_view number = name;
    std::optional<Version> version;
    if (strip_prefix(number, "libnvrtc-builtins") && contains(number, ".so."))
      version = parse_version(number.substr(number.find(".so.") + 4));
    if (strip_prefix(number, "nvrtc-builtins64_") && strip_suffix(number, ".dll") &&
        parse_number(number)) {
      version = Version{*parse_number(number) / 10, *parse_number(number) % 10};
    }
    if (version && version->major == major) return {*version};
  }
  return {{major, 0}, true};
}

std::optional<RuntimeCompiler> nvrtc_of(const Binary& binary, const Process* process) {
  const auto imports = [&](const char* name) {
    const std::vector<Import>& all = binary.linkage.imports;
    return std::any_of(all.begin(), all.end(),
                       [&](const Import& symbol) { return symbol.name == name; });
  };
  if (!imports("nvrtcCompileProgram")) return std::nullopt;
  for (const std::string& name : binary.linkage.needed) {
    if (library_stem(name) != "nvrtc") continue;
    // It is numbered as the runtime is.
    const size_t number = ends_with(lowercase(name), ".dll") ? name.find("64_") : name.find(".so.");
    const auto named =
        number == name.npos ? std::nullopt : toolkit_of_runtime("cudart" + name.substr(number));
    if (!named) continue;
    RuntimeCompiler nvrtc{*named, true};
    for (size_t index = 1; process != nullptr && index < process->files.size(); ++index) {
      if (same_name(process->files[index].name, name))
        nvrtc = nvrtc_at(process->files[index], named->major);
    }
    nvrtc.version = std::max(nvrtc.version, *named);
    nvrtc.asked_for_ptx = imports("nvrtcGetPTX");
    nvrtc.asked_for_cubin = imports("nvrtcGetCUBIN");
    return nvrtc;
  }
  return std::nullopt;
}

}  // namespace

const FileReading* Loader::read(const LibraryPath& library) {
  const auto [known, is_new] = found_.try_emplace({library.place, library.path}, nullptr);
  if (!is_new) return known->second;
  const auto real = library.place->real_path(library.path);
  if (!real || library.place->kind_of(*real) != EntryKind::file) return nullptr;
  const auto [reading, is_unread] = library.place->readings.try_emplace(*real);
  if (is_unread) reading->second = library.place->read(*real, request_);
  static const FileReading no_library{{}, {}, "", "not a shared library"};
  const SharedReading& found = reading->second;
  return known->second =
             found && (found->binary || !found->error.empty()) ? found.get() : &no_library;
}

// One for another kind of host is passed over. One that is unreadable stops the loader.
bool Loader::add_library(const std::string& name, const LoadedFile& needer, bool is_program,
                         Process& process) {
  for (const LibraryPath& path : order_.paths_for(name, needer, is_program)) {
    const FileReading* reading = read(path);
    if (reading == nullptr ||
        (reading->binary && !(reading->binary->linkage.host == needer.binary->linkage.host)))
      continue;
    if (reading->binary) {
      process.files.push_back({path, &*reading->binary, name, &needer});
    } else {
      process.unreadable.push_back({shown_path(path), reading->error});
    }
    return true;
  }
  return false;
}

MissingLibrary Loader::describe_missing(const std::string& name, const LoadedFile& needer,
                                        bool is_program) {
  MissingLibrary missing{name, shown_path(needer)};
  for (const LibraryPath& copy : order_.bundled_copies(name, needer)) {
    const FileReading* reading = read(copy);
    if (reading && reading->binary && reading->binary->linkage.host == needer.binary->linkage.host)
      missing.off_the_path = copy.path;
  }
  const size_t dot = name.rfind('.');
  const auto major = find_nvidia_library(name) ? parse_number(name.substr(dot + 1)) : std::nullopt;
  for (const int step : {-1, 1, -2, 2}) {
    if (!major || !missing.other_version.empty()) break;
    const std::string other = concat(name.substr(0, dot + 1), *major + step);
    for (const LibraryPath& path : order_.paths_for(other, needer, is_program)) {
      if (path.place->real_path(path.path)) missing.other_version = other;
    }
  }
  return missing;
}

Process Loader::load(const std::string& path, const Binary& binary, bool is_program) {
  Process process;
  const LoadedFile& first =
      process.files.emplace_back(LoadedFile{{&place_, path}, &binary, binary.linkage.soname});
  std::set<std::string> names{binary.linkage.soname};
  for (const std::string& name : binary.linkage.host.windows
                                     ? std::vector<std::string>{}
                                     : split(order_.settings().preload, ": ")) {
    if (is_driver_library(file_name_of(name)) || !add_library(name, first, true, process) ||
        process.files.size() == 1)
      continue;
    LoadedFile& preloaded = process.files.back();
    preloaded.found_by = FoundBy::preload;
    names.insert(preloaded.name = preloaded.binary->linkage.soname);
  }
  for (size_t next = 0; next < process.files.size(); ++next) {
    const LoadedFile& file = process.files[next];
    const auto need = [&](const std::string& name, bool is_required) {
      if (is_system_library(name) || is_driver_library(name) || !names.insert(name).second) return;
      if (!add_library(name, file, is_program, process) && is_required)
        process.missing.push_back(describe_missing(name, file, is_program));
    };
    for (const std::string& name : file.binary->linkage.needed) need(name, true);
    const std::vector<std::string> parts = parts_of(file);
    for (const std::string& part : parts) need(part, &part == parts.data());
  }
  return process;
}

std::vector<LoadedFile> Loader::hidden_copies(const LoadedFile& library, bool is_program) {
  std::vector<LibraryPath> paths = order_.paths_for(library.name, *library.loader, is_program);
  append(paths, order_.bundled_copies(library.name, *library.loader));
  std::vector<LoadedFile> copies;
  for (const LibraryPath& path : paths) {
    const FileReading* reading = read(path);
    if (reading && reading->binary && &*reading->binary != library.binary &&
        reading->binary->linkage.host == library.binary->linkage.host) {
      copies.push_back({path, &*reading->binary});
    }
  }
  return copies;
}

void Loader::add_link_faults(const Process& process, bool is_program, Needs& needs) {
  std::set<const LoadedFile*> at_fault;
  for (const LoadedFile& file : process.files) {
    std::map<const LoadedFile*, std::vector<const Import*>> undefined;
    for (const Import& symbol : file.binary->linkage.imports) {
      const LoadedFile* provider = provider_of(symbol, process);
      if (provider == nullptr) continue;
      const Exports& exports = provider->binary->linkage.exports;
      // Windows looks a symbol up only in the DLL that the import names.
      if (!exports.were_read() || exports.provides(symbol) ||
          (!file.binary->linkage.host.windows && is_defined(symbol, process)))
        continue;
      undefined[provider].push_back(&symbol);
    }
    for (const auto& [provider, symbols] : undefined) {
      MissingSymbols missing{{provider->name, shown_path(*provider), provider->found_by},
                             shown_path(file)};
      for (const Import* symbol : symbols) missing.symbols.push_back(symbol->name);
      for (const LoadedFile& copy : hidden_copies(*provider, is_program)) {
        const auto provides = [&](const Import* symbol) {
          return copy.binary->linkage.exports.provides(*symbol);
        };
        if (missing.library.better_path.empty() &&
            std::all_of(symbols.begin(), symbols.end(), provides))
          missing.library.better_path = shown_path(copy);
      }
      needs.missing_symbols.push_back(std::move(missing));
      at_fault.insert(provider);
    }
    for (const std::string& name : file.binary->linkage.needed) {
      const auto runtime = toolkit_of_runtime(name);
      const auto is_same_major = [&](const std::string& other) {
        return toolkit_of_runtime(other)->major == runtime->major;
      };
      if (runtime && std::none_of(needs.runtimes.begin(), needs.runtimes.end(), is_same_major))
        needs.runtimes.push_back(name);
    }
  }
  for (const LoadedFile& file : process.files) {
    const bool is_bundled = file.found_by == FoundBy::runpath || file.found_by == FoundBy::name ||
                            file.found_by == FoundBy::system;
    if (file.loader == nullptr || is_bundled || !file.binary->code.is_nvidias() ||
        at_fault.count(&file) != 0)
      continue;
    for (const LoadedFile& copy : hidden_copies(file, is_program)) {
      const bool came_with_it = copy.found_by == FoundBy::runpath ||
                                (copy.found_by == FoundBy::name && file.found_by != FoundBy::rpath);
      if (!came_with_it || !is_older_copy(file, copy)) continue;
      needs.shadowing_libraries.push_back(
          {file.name, shown_path(file), file.found_by, shown_path(copy)});
      break;
    }
  }
}

void add_calls(const Binary& binary, const Process* process, Needs& needs) {
  if (binary.code.is_nvidias()) return;
  const auto links_driver = [](const Binary& file) {
    return std::any_of(file.linkage.needed.begin(), file.linkage.needed.end(), is_cuda_driver);
  };
  const bool is_complete = process != nullptr && process->missing.empty();
  needs.links_driver = !is_complete || std::any_of(process->files.begin(), process->files.end(),
                                                   [&](const LoadedFile& file) {
                                                     return links_driver(*file.binary);
                                                   });
  for (const Import& symbol : binary.linkage.imports) {
    if (library_with_symbol(symbol.name) != nullptr) {
      const bool is_from_runtime =
          symbol.library.empty() || library_stem(symbol.library) == "cudart";
      if (is_runtime_call(symbol.name) && is_from_runtime &&
          first_cuda_with(symbol.name) != Version{})
        needs.runtime_calls.push_back(symbol.name);
    } else if (is_driver_call(symbol.name) &&
               (symbol.library.empty() || is_cuda_driver(symbol.library))) {
      // Another library may define a name of that form, also one that was not found.
      const bool may_be_anothers =
          !is_complete && !links_driver(binary) && first_cuda_with(symbol.name) == Version{};
      if (!may_be_anothers && (process == nullptr || !is_defined(symbol, *process)))
        needs.driver_calls.push_back(symbol.name);
    }
  }
  needs.nvrtc = nvrtc_of(binary, process);
}

}  // namespace cudacompat
