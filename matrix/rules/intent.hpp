// The evidence that a gap is deliberate: the user says so, or the code around it shows it.
#pragma once

#include <limits>
#include <string>
#include <vector>

#include "matrix/model/code.hpp"

namespace cudacompat {

// Whether a glob matches a name, or the last part of it.
bool name_matches(std::string_view name, const std::vector<std::string>& globs);

// Whether a glob matches the file, target or package.
bool is_declared(const Code& code, const std::vector<std::string>& globs);
// The same, or it matches the unit's library, its source or every one of its kernels.
bool is_declared(const Code& code, const Unit& unit, const std::vector<std::string>& globs);

// Narrow code with an `a` or `f` target, beside a wider list that serves a GPU, shows that the
// program picks code by architecture at run time.
class Specialisation {
 public:
  void add(const Code& code, const Unit& unit, bool serves_gpu);
  void add(const Specialisation& other);

  // A static library's wider list does not excuse the program's own code.
  bool excuses(const Unit& gap) const;

 private:
  int narrowest_specific_ = std::numeric_limits<int>::max();
  int widest_serving_ = 0;
  int widest_own_serving_ = 0;
};

bool has_specific_target(const Unit& unit);

// The file's path without any CUDA version or architecture that it names. Files of one package
// that have the same key are variants, of which the program loads one.
std::string variant_key(const Code& code);
// The same for any text, by what its own words show.
std::string without_variant_words(std::string_view path);

}  // namespace cudacompat
