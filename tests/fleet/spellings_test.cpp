#include <set>

#include "matrix/lists/compiler_flags.hpp"
#include "matrix/lists/spell_list.hpp"
#include "tests/fleet/support.hpp"

namespace cudacompat {
namespace {

using testing::HasSubstr;

std::string in_cmake(std::string_view text) {
  return spell(parse_arch_list(text), Spelling::cmake);
}

std::string refusal_of_list(std::string_view text) {
  return refusal_of([&] { parse_arch_list(text); });
}

TEST(Spellings, OneListAsItIsPastedFromAnywhere) {
  for (const char* text : {
           "80-real;90",
           "80-real, 90",
           " 80-real  90;\n",
           "\"80-real;90\"",
           "80-real\\;90",
           "8.0;9.0+PTX",
           "8.0 9.0+ptx",
           "8.0,Hopper",
           "\xE2\x80\x9C"
           "8.0 9.0+PTX\xE2\x80\x9D",
           "export TORCH_CUDA_ARCH_LIST=\"8.0 9.0+PTX\"",
           "-DCMAKE_CUDA_ARCHITECTURES='80-real;90'",
           "CMAKE_CUDA_ARCHITECTURES:STRING=80-real;90",
           "['8.0', '9.0+PTX']",
           "-gencode arch=compute_80,code=sm_80 -gencode=arch=compute_90,code=[sm_90,compute_90]",
           "-gencode arch=compute_80,code=sm_80 \\\n  -gencode \\\r\n "
           "arch=compute_90,code=\\\"sm_90,compute_90\\\"",
           "\"--generate-code=arch=compute_80,code=[sm_80]\" "
           "\"--generate-code=arch=compute_90,code=[compute_90,sm_90]\"",
           "NVCC architecture flags: "
           "-gencode;arch=compute_80,code=sm_80;-gencode;arch=compute_90,code=sm_90;-gencode;arch="
           "compute_90,code=compute_90",
           "['-O3', '-gencode', 'arch=compute_80,code=sm_80', '-arch=sm_90']",
           "-DCMAKE_CUDA_FLAGS=\"-gencode arch=compute_80,code=sm_80 -arch sm_90\"",
           "-gencode arch=compute_80, code=sm_80 -arch=compute_90 -code=sm_90,compute_90",
           "[3/9] /opt/cuda/bin/nvcc -DNOTE=\"not -arch=sm_50\" -Xcompiler -arch -Xptxas "
           "-arch=sm_60 -gencode arch=compute_80,code=sm_80 -arch=sm_90 -c a.cu",
           "C:\\x>\"C:\\Program Files\\CUDA\\bin\\nvcc.exe\" "
           "-gencode=arch=compute_80,code=\\\"sm_80\\\" "
           "-gencode=arch=compute_90,code=\\\"sm_90,compute_90\\\" --use-local-env",
           "clang++ --cuda-gpu-arch=sm_80 --offload-arch=sm_90 --cuda-include-ptx=all "
           "--no-cuda-include-ptx=sm_80",
       }) {
    EXPECT_EQ(refusal_of([&] { EXPECT_EQ(in_cmake(text), "80-real;90") << text; }), "(accepted)")
        << text;
  }
}

TEST(Spellings, PyTorchNamesAndItsArchList) {
  EXPECT_EQ(in_cmake("Pascal;Ampere+Tegra;9.0a"), "60-real;61;87-real;90a-real");
  EXPECT_EQ(in_cmake("['sm_75', 'sm_120', 'compute_120']"), "75-real;120-real;120-virtual");
}

TEST(Spellings, PyTorchsCMakeFilesHaveATableOfTheirOwn) {
  EXPECT_EQ(in_cmake("Ampere"), "80-real;86");
  EXPECT_EQ(in_cmake("Ampere+PTX"), "80;86");
  EXPECT_EQ(in_cmake("Turing Blackwell+PTX Ampere+Tegra+PTX"), "75-real;100;120;87");
  EXPECT_EQ(in_cmake("-DTORCH_CUDA_ARCH_LIST='Hopper;Blackwell+Tegra'"), "90-real;101-real");
}

// Each result is that of nvcc 13.0.
TEST(NvccGrammar, MakesWhatNvccMakes) {
  const std::pair<const char*, const char*> cases[] = {
      {"-arch=compute_90a", "compute_90a, compute_90"},
      {"-arch=compute_100f", "compute_100f, compute_100"},
      {"-arch=sm_90a", "sm_90a, compute_90a, compute_90"},
      {"-arch=compute_90a -code=compute_90a", "compute_90a"},
      {"-gencode arch=compute_90,code=sm_100a", "sm_100a"},
      {"-gencode arch=compute_100f,code=sm_103", "sm_103f"},
      {"-gencode arch=compute_100f,code=sm_103a", "sm_103a"},
      {"-gencode arch=compute_100,code=sm_103f", "sm_103f"},
      {"-gencode code=sm_86,arch=compute_80", "sm_86"},
      {"-gencode code=[sm_80,sm_86],arch=compute_80", "sm_80, sm_86"},
      {"['-gencode', 'arch=compute_80,code=\"sm_80,compute_80\"']", "sm_80, compute_80"},
      {"-gencode arch=compute_80,code=\"sm_80,compute_80\"", "sm_80, compute_80"},
      {"-gencode arch=compute_80,code=\"sm_80\"", "sm_80"},
      {"-rdc=true -gencode arch=compute_80,code=lto_80", "sm_80"},
      {"nvcc --options-file CMakeFiles/a.dir/includes_CUDA.rsp -arch=compute_80", "compute_80"},
  };
  for (const auto& [flags, images] : cases) {
    EXPECT_EQ(join(images_of(parse_arch_list(flags), {13, 0}), ", "), images) << flags;
  }
}

TEST(NvccGrammar, RefusesWhatNvccRefuses) {
  for (const char* value :
       {"compute_90a,code=sm_90", "compute_90a,code=compute_90", "compute_90a,code=sm_100",
        "compute_90a,code=sm_100a", "compute_90,code=compute_90a", "compute_100a,code=sm_103",
        "compute_100f,code=sm_120", "compute_100f,code=sm_101", "compute_90,code=sm_100f"}) {
    EXPECT_THAT(refusal_of_list(concat("-gencode arch=", value)), HasSubstr("cannot make"))
        << value;
  }
  const std::pair<const char*, const char*> cases[] = {
      {"-gencode arch=sm_80,code=sm_80", "write compute_80"},
      {"-arch=sm_80 -code=sm_80", "write compute_80"},
      {"-arch=all -code=sm_80", "no -code beside"},
      {"-gencode arch=compute_80,code=sm_80,code=compute_80", "code=[sm_86,compute_86]"},
      {"-gencode arch=compute_80,code=sm_80,compute_80", "code=[sm_86,compute_86]"},
      {"-arch=compute_80 -code=[sm_80,sm_86]", "write -code=sm_80,sm_86"},
      {"-gencode arch=compute_80,code=lto_80", "only with -rdc=true"},
  };
  for (const auto& [flags, cause] : cases) EXPECT_THAT(refusal_of_list(flags), HasSubstr(cause));
}

TEST(NvccGrammar, AnOptionsFileIsNeverIgnored) {
  for (const char* flags : {"nvcc -arch=sm_80 --options-file more.txt", "-optf=more.txt",
                            "80 -optf includes_CUDA.rsp,more.txt", "clang++ @more.txt"}) {
    EXPECT_THAT(refusal_of_list(flags), HasSubstr("options file 'more.txt'")) << flags;
  }
}

TEST(Spellings, ALogOfSeveralCommandsIsNotAddedUp) {
  EXPECT_EQ(in_cmake("nvcc -arch=sm_80 -c a.cu\nnvcc -arch=sm_80 -c b.cu\nnvcc a.o b.o"), "80");
  EXPECT_THAT(refusal_of_list("nvcc -arch=sm_80 -c a.cu\nnvcc -arch=sm_90 -c b.cu"),
              HasSubstr("different lists"));
}

TEST(Spellings, NoPartOfAListIsDroppedSilently) {
  EXPECT_EQ(in_cmake("80 --compress-mode=size 90"), "80;90");
  EXPECT_THAT(refusal_of_list("80 -real"), HasSubstr("'-real' is not an architecture"));
  EXPECT_THAT(refusal_of_list("80 -arch=sm_90"), HasSubstr("mixes a list with nvcc flags"));
  EXPECT_THAT(refusal_of_list("-code=sm_90"), HasSubstr("needs an -arch flag"));
  EXPECT_THAT(refusal_of_list("all;native"), HasSubstr("only one of"));
  EXPECT_THAT(refusal_of_list("nvcc -c a.cu"), HasSubstr("has no -gencode or -arch flag"));
  EXPECT_THAT(refusal_of_list("-gencode arch=compute_80"), HasSubstr("not a -gencode value"));
  EXPECT_THAT(refusal_of_list("-gencode arch=compute_80,code=sm_80 arch=compute_90,code=sm_90"),
              HasSubstr("needs -gencode before it"));
  EXPECT_THAT(refusal_of_list(" ; "), HasSubstr("names no architecture"));
}

TEST(Spellings, PackingIsReadFromTheFlags) {
  const Packing packing =
      parse_arch_list("-arch=sm_80 -Xfatbin -compress-all --compress-mode size").packing;
  EXPECT_TRUE(packing.compress_cubins);
  EXPECT_EQ(packing.mode, CompressMode::size);
}

ArchList random_list(std::mt19937& random) {
  constexpr Arch archs[] = {{35},
                            {50},
                            {61},
                            {75},
                            {80},
                            {86},
                            {90},
                            {100},
                            {103},
                            {120},
                            {130},
                            {90, Variant::specific},
                            {100, Variant::family},
                            {120, Variant::specific}};
  ArchList list;
  if (random() % 10 == 0)
    list.shorthand = random() % 2 == 0 ? Shorthand::all : Shorthand::all_major;
  for (size_t count = random() % 5 + (list.shorthand == Shorthand::none ? 1 : 0); count > 0;
       --count) {
    const auto kinds = random() % 7;
    ArchEntry entry{pick(archs, random), kinds != 0, kinds < 3};
    if (kinds == 6 && entry.arch.variant == Variant::plain) entry.source = {30};
    list.entries.push_back(entry);
  }
  return list;
}

// Order and grouping may change on the way; what is built may not.
std::multiset<std::string> meaning_of(const ArchList& list) {
  std::multiset<std::string> meaning{concat(static_cast<int>(list.shorthand))};
  for (const ArchEntry& entry : list.entries) {
    if (entry.cubin) meaning.insert(concat("cubin ", entry.arch, " from ", entry.source));
    if (entry.ptx) meaning.insert(concat("ptx ", entry.arch));
  }
  return meaning;
}

bool is_expressible(const ArchList& list, Spelling spelling) {
  if (spelling == Spelling::nvcc) return true;
  const bool cmake = spelling == Spelling::cmake;
  if (list.shorthand != Shorthand::none) return cmake && list.entries.empty();
  return std::all_of(list.entries.begin(), list.entries.end(), [&](const ArchEntry& entry) {
    return entry.source == entry.arch && (cmake || entry.cubin);
  });
}

TEST(Spellings, EveryListSurvivesEachSpellingOrIsRefusedByIt) {
  std::mt19937 random(5);
  for (int round = 0; round < 3000; ++round) {
    const ArchList list = random_list(random);
    for (const Spelling spelling : {Spelling::cmake, Spelling::pytorch, Spelling::nvcc}) {
      ASSERT_EQ(can_spell(list, spelling), is_expressible(list, spelling)) << to_string(list);
      if (!can_spell(list, spelling)) {
        ASSERT_THROW(spell(list, spelling), InputError);
        continue;
      }
      const std::string text = spell(list, spelling);
      ASSERT_EQ(meaning_of(parse_arch_list(text)), meaning_of(list)) << text;
      ASSERT_EQ(parse_arch_list(text).spelling, spelling) << text;
    }
  }
}

TEST(Spellings, AnyMixOfPiecesIsReadOrRefused) {
  constexpr const char* pieces[] = {"-gencode", "-arch", "-code",       "=",     " ",     ";",
                                    ",",        "\"",    "'",           "\\",    "\n",    "[",
                                    "]",        "sm_80", "compute_90a", "arch=", "code=", "8.6",
                                    "+PTX",     "nvcc",  "-X",          "-D",    "all",   "."};
  std::mt19937 random(6);
  for (int round = 0; round < 20000; ++round) {
    std::string text;
    for (auto count = random() % 8; count > 0; --count) text += pick(pieces, random);
    refusal_of([&] { ASSERT_NE(to_string(parse_arch_list(text)), "") << text; });
  }
}

}  // namespace
}  // namespace cudacompat
