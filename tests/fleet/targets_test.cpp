#include <map>

#include "matrix/fleet/csv_machines.hpp"
#include "matrix/fleet/gpu_names.hpp"
#include "matrix/fleet/gpu_selection.hpp"
#include "matrix/fleet/host_names.hpp"
#include "matrix/fleet/machine_groups.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/clouds.hpp"
#include "matrix/tables/gpus.hpp"
#include "matrix/tables/toolkits.hpp"
#include "tests/fleet/support.hpp"

namespace cudacompat {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string capabilities_of(std::string_view text) {
  Strings numbers;
  for (const Gpu& gpu : select_gpus(text)) numbers.push_back(to_string(gpu.capability));
  return join(numbers, " ");
}

std::string refusal_of_gpu(std::string_view text) {
  return refusal_of([&] { select_gpus(text); });
}

void expect_capabilities(std::initializer_list<std::pair<const char*, const char*>> cases) {
  for (const auto& [text, expected] : cases) EXPECT_EQ(capabilities_of(text), expected) << text;
}

TEST(GpuTable, RisesInCapabilityAndNamesOnlyKnownOnes) {
  Capability last;
  for (const GpuModel& model : gpu_models()) {
    EXPECT_FALSE(model.capability < last) << model.name;
    EXPECT_NE(find_architecture(model.capability), nullptr) << model.name;
    last = model.capability;
  }
}

TEST(GpuTable, EachRowIsFoundByItsOwnNameOrListedAsAChoice) {
  std::map<std::string_view, int> rows;
  for (const GpuModel& model : gpu_models()) ++rows[model.name];
  for (const GpuModel& model : gpu_models()) {
    if (rows[model.name] == 1) {
      EXPECT_EQ(capabilities_of(model.name), to_string(model.capability)) << model.name;
    } else {
      EXPECT_THAT(refusal_of_gpu(model.name), HasSubstr(concat("(", model.capability, ")")));
    }
  }
}

TEST(GpuNames, AsNvidiaSmiPrintsThem) {
  expect_capabilities({{"NVIDIA A100-SXM4-80GB", "8.0"},
                       {"NVIDIA A100 80GB PCIe", "8.0"},
                       {"NVIDIA A100-PG509-200", "8.0"},
                       {"NVIDIA A100-SXM4-40GB MIG 1g.5gb", "8.0"},
                       {"NVIDIA H100 80GB HBM3", "9.0"},
                       {"NVIDIA H100 NVL", "9.0"},
                       {"NVIDIA H20-3e", "9.0"},
                       {"NVIDIA GH200 144G HBM3e", "9.0"},
                       {"Tesla V100-SXM2-16GB", "7.0"},
                       {"Tesla V100-DGXS-32GB", "7.0"},
                       {"Tesla V100S-PCIE-32GB", "7.0"},
                       {"Tesla K40m", "3.5"},
                       {"NVIDIA A10G", "8.6"},
                       {"NVIDIA A10-24Q", "8.6"},
                       {"GRID T4-16Q", "7.5"},
                       {"NVIDIA B300 SXM6 AC", "10.3"},
                       {"NVIDIA GeForce RTX 4070 Laptop GPU", "8.9"},
                       {"NVIDIA GeForce RTX 3050 A Laptop GPU", "8.9"},
                       {"NVIDIA GeForce RTX 3050 6GB Laptop GPU", "8.6"},
                       {"GeForce GTX 1650 Ti with Max-Q Design", "7.5"},
                       {"NVIDIA GeForce MX150", "6.1"},
                       {"NVIDIA RTX 4000 SFF Ada Generation", "8.9"},
                       {"Quadro T1000", "7.5"},
                       {"NVIDIA RTX PRO 6000 Blackwell Max-Q Workstation Edition", "12.0"},
                       {"NVIDIA GB10", "12.1"},
                       {"NVIDIA Thor", "11.0"},
                       {"Orin (nvgpu)", "8.7"}});
}

TEST(GpuNames, OfRareBoardsAndVirtualGpus) {
  const std::pair<const char*, const char*> names[] = {
      {"1.1", "GeForce 9400M|GeForce 9500 GT|GeForce 9600 GT"},
      {"1.2", "GeForce 210|210"},
      {"2.1", "GeForce GTX 670M|GeForce GTX 675M"},
      {"3.0", "GT 745M|GTX 670MX|GTX 675MX|GTX 680MX|GTX 775M|GTX 650 Ti BOOST|GTX 645"},
      {"3.5", "Tesla K40t|Tesla K40s|Tesla K20s"},
      {"5.0", "GeForce 830A|GeForce 840A|930A|940A|945A|GTX 850A|GTX 950A|GeForce GTX 960A"},
      {"5.2", "Quadro M3000 SE|Quadro M5000 SE|Quadro M5000"},
      {"6.0", "GRID P100C-12Q|GRID P100X-16C"},
      {"6.1", "TITAN Xp COLLECTORS EDITION|P104-101"},
      {"7.0",
       "Tesla PG500-216|Tesla PG503-216|Tesla V100-SXM3-32GB-H|TITAN V JHH Special Edition|"
       "GRID V100D-32Q|GRID V100DX-8C|GRID V100L-4A|GRID V100X-1B"},
      {"7.5", "NVIDIA T400E|DGX Display|GRID RTX6000-4Q|GRID RTX6000P-24Q|GRID RTX8000P-48C"},
      {"8.0",
       "A800 80GB PCIe LC|NVIDIA PG506-232|PG506-242|PG506-243|NVIDIA PG509-210|"
       "GRID A100D-80C|GRID A100DX-7-80C|GRID A100B-4C|GRID A800D-1-10CME|A800DX-40C|"
       "NVIDIA A100-SXM4-80GB MIG 1g.10gb+me"},
      {"8.6", "GeForce RTX 3050 OEM|NVIDIA RTX A4000H|NVIDIA A10-24|NVIDIA RTXA6000-8Q"},
      {"8.7", "IGX Orin|DRIVE AGX Orin"},
      {"8.9", "NVIDIA L4-6|RTX4090D|4090d|NVIDIA RTX6000-Ada-4Q"},
      {"9.0",
       "NVIDIA H100L-94C|H100XM-1-10CME|H100XL-11C|H100XS-8C|H200X-141C|H20L-4C|H20X-4C|"
       "H800L-94C|H800XM-80C|GH200L-144C"},
      {"10.0", "NVIDIA B200X-180C"},
      {"10.3", "NVIDIA B300X-7-269C"},
      {"11.0", "Jetson T4000|Jetson T5000"},
      {"12.0", "NVIDIA RTX Pro 6000 Blackwell DC-12Q|RTX5090Dv2|RTX 6000D"}};
  for (const auto& [capability, list] : names) {
    for (const std::string& name : split(list, "|")) {
      ASSERT_EQ(refusal_of_gpu(name), "(accepted)");
      EXPECT_EQ(capabilities_of(name), capability) << name;
    }
  }
  for (const char* name : {"GTX 750", "GTX 560", "GTX 560 Ti OEM", "8400 GS", "GT 730M"}) {
    EXPECT_THAT(refusal_of_gpu(name), HasSubstr("is ambiguous")) << name;
  }
}

TEST(GpuNames, TellTheFirstBranchThatListsTheBoard) {
  const std::pair<const char*, int> boards[] = {
      {"NVIDIA GeForce RTX 4060 Laptop GPU", 525},
      {"4070ti", 525},
      {"L4", 525},
      {"L40", 525},
      {"RTX 6000 Ada", 525},
      {"NVIDIA H100 80GB HBM3", 525},
      {"H800", 525},
      {"L40S", 535},
      {"NVIDIA RTX 4000 SFF Ada Generation", 535},
      {"H100 NVL", 535},
      {"NVIDIA GH200 480GB", 535},
      {"L2", 535},
      {"L20", 535},
      {"H20", 535},
      {"RTX 5880", 535},
      {"RTX 4070 Ti SUPER", 550},
      {"RTX4090D", 550},
      {"RTX 2000 Ada", 550},
      {"H200", 550},
      {"RTX A400", 550},
      {"A1000", 550},
      {"H200 NVL", 565},
      {"NVIDIA GH200 144G HBM3e", 565},
      {"NVIDIA RTX PRO 6000 Blackwell Server Edition", 575},
      {"RTX 6000D", 580},
      {"B300", 580},
      {"GB300", 580},
      {"dgx spark", 580},
      {"RTX 4090", 0},
      {"NVIDIA H100 PCIe", 0},
      {"A100", 0},
      {"RTX A4000", 0},
      {"NVIDIA RTX A1000 Laptop GPU", 0},
      {"RTX PRO 6000", 0},
      {"8.9", 0}};
  for (const auto& [name, branch] : boards) {
    const Gpu gpu = select_gpus(name).at(0);
    EXPECT_EQ(first_branch_listing(gpu).value_or(0), branch) << name;
    if (starts_with(name, "NVIDIA")) {
      EXPECT_EQ(first_branch_listing({name, gpu.capability}).value_or(0), branch) << name;
    }
  }
}

TEST(GpuNames, AsPeopleTypeThem) {
  expect_capabilities({{"h100", "9.0"},
                       {" t4 ", "7.5"},
                       {"rtx 4090", "8.9"},
                       {"RTX4090", "8.9"},
                       {"4090", "8.9"},
                       {"3080ti", "8.6"},
                       {"gtx1080ti", "6.1"},
                       {"rtx_4070_ti_super", "8.9"},
                       {"a6000", "8.6"},
                       {"rtxa6000", "8.6"},
                       {"6000ada", "8.9"},
                       {"rtx pro 6000", "12.0"},
                       {"a100 80 GB", "8.0"},
                       {"mx 450", "7.5"},
                       {"dgx spark", "12.1"},
                       {"jetson nano", "5.3"},
                       {"orin nano", "8.7"},
                       {"Quadro RTX 4000 Mobile", "7.5"},
                       {"Quadro RTX A4000", "8.6"}});
}

TEST(GpuNames, LookalikesStayApart) {
  expect_capabilities({{"A10", "8.6"},
                       {"A100", "8.0"},
                       {"A1000", "8.6"},
                       {"P100", "6.0"},
                       {"P1000", "6.1"},
                       {"GTX 780", "3.5"},
                       {"GTX 780M", "3.0"},
                       {"Quadro M2000", "5.2"},
                       {"Quadro M2000M", "5.0"},
                       {"Quadro 4000", "2.0"},
                       {"RTX 2050", "8.6"},
                       {"RTX 2060", "7.5"}});
  // Neither is the GPU whose number it shares.
  EXPECT_THAT(refusal_of_gpu("GTX 780 laptop"), HasSubstr("unknown GPU"));
  EXPECT_THAT(refusal_of_gpu("GeForce 510"), HasSubstr("unknown GPU"));
}

TEST(GpuNames, AnAmbiguousOneListsTheChoices) {
  EXPECT_THAT(refusal_of_gpu("RTX 6000"),
              AllOf(HasSubstr("Quadro RTX 6000 (7.5)"), HasSubstr("RTX 6000 Ada Generation (8.9)"),
                    HasSubstr("RTX PRO 6000 Blackwell (12.0)")));
  EXPECT_THAT(refusal_of_gpu("titan x"), AllOf(HasSubstr("(5.2)"), HasSubstr("(6.1)")));
}

TEST(GpuNames, AnUnknownOneGetsAGuess) {
  EXPECT_THAT(refusal_of_gpu("rxt 4090"), HasSubstr("did you mean 'GeForce RTX 4090'?"));
  EXPECT_THAT(refusal_of_gpu("H1O0"), HasSubstr("did you mean 'H100'?"));
  EXPECT_THAT(refusal_of_gpu("ampear"), HasSubstr("did you mean 'ampere'?"));
  EXPECT_THAT(refusal_of_gpu("Radeon Instinct MI300X"), testing::Not(HasSubstr("did you mean")));
  for (const char* text : {"", "+", "..", "nvidia", "tesla", "ampere..", "-", "sm"}) {
    EXPECT_THAT(refusal_of_gpu(text), HasSubstr("unknown GPU")) << text;
  }
}

TEST(GpuSelection, Capabilities) {
  expect_capabilities({{"8.6", "8.6"},
                       {"86", "8.6"},
                       {"sm_86", "8.6"},
                       {"SM86", "8.6"},
                       {"sm_90a", "9.0"},
                       {"10.0", "10.0"},
                       {"13.0", "13.0"}});
  EXPECT_THAT(refusal_of_gpu("8.5"), HasSubstr("no GPU has compute capability 8.5"));
  EXPECT_THAT(refusal_of_gpu("12"), HasSubstr("write 12.0"));
  EXPECT_THAT(refusal_of_gpu("10+"), HasSubstr("write 10.0"));
  EXPECT_THAT(refusal_of_gpu("T4 86"), HasSubstr("unknown GPU"));
  expect_capabilities({{"sm_12", "1.2"}, {"1.2", "1.2"}, {"120", "12.0"}});
}

TEST(TypedVersions, ASlipIsNotTakenForANewOrOldRelease) {
  for (const char* text : {"5350", "5350.54", "124", "999", "R5500", "32.0.95.7602"}) {
    EXPECT_THAT(refusal_of([&] { read_driver(text); }), HasSubstr("not a driver version")) << text;
  }
  for (const char* text : {"13.20", "31.0"}) {
    EXPECT_THAT(refusal_of([&] { read_toolkit_version(text); }), HasSubstr("no CUDA toolkit"));
  }
  EXPECT_EQ(read_driver("700.10").version->branch(), 700);
  EXPECT_EQ(read_toolkit_version("14.1"), (Version{14, 1}));
}

TEST(GpuSelection, GenerationsAndRangesLeaveOutJetsons) {
  expect_capabilities({{"Ampere", "8.0 8.6"},
                       {"ada lovelace", "8.9"},
                       {"blackwell", "10.0 10.3 12.0 12.1"},
                       {"pascal..volta", "6.0 6.1 7.0"},
                       {"T4..ada", "7.5 8.0 8.6 8.9"},
                       {"13.0+", "13.0"}});
  EXPECT_THAT(capabilities_of("turing+"),
              testing::StartsWith("7.5 8.0 8.6 8.9 9.0 10.0 10.3 10.7 12.0"));
  EXPECT_THAT(capabilities_of("all"), HasSubstr("8.6 8.7 8.8 8.9 9.0 10.0 10.3 10.7 11.0"));
  EXPECT_THAT(refusal_of_gpu("hopper..ampere"), HasSubstr("is empty"));
}

TEST(GpuSelection, CloudFamiliesAndInstanceTypes) {
  expect_capabilities({{"aws:g5", "8.6"},
                       {"AWS:g5g.xlarge", "7.5"},
                       {"aws:g2", "3.0"},
                       {"gcp:g2", "8.9"},
                       {"gcp:a3-highgpu-8g", "9.0"},
                       {"gcp:n1", "6.0 6.1 7.0 7.5"},
                       {"azure:NC A100 v4", "8.0"},
                       {"azure:Standard_NC4as_T4_v3", "7.5"},
                       {"azure:Standard_NC6s_v3", "7.0"},
                       {"aws:ml.g5.xlarge", "8.6"},
                       {"aws:ml.p3", "7.0"},
                       {"aws:g3s", "5.2"},
                       {"aws:gr6f", "8.9"},
                       {"aws:p6e-gb300.36xlarge", "10.3"},
                       {"aws:u-p6e-gb200x72", "10.0"},
                       {"gcp:n1-standard-8", "6.0 6.1 7.0 7.5"},
                       {"azure:Standard_NC8ads_A10_v4", "8.6"},
                       {"azure:NC6", "3.7"},
                       {"azure:Standard_NV6", "5.2"},
                       {"azure:Standard_ND6s", "6.1"},
                       {"azure:NV6s_v2", "5.2"}});
  for (const CloudFamily& row : cloud_families()) {
    EXPECT_THAT(capabilities_of(concat(row.provider, ':', row.family)),
                HasSubstr(to_string(find_gpu(row.gpu).value().capability)));
  }
  EXPECT_THAT(refusal_of_gpu("aws:g4dm"), HasSubstr("did you mean 'aws:g4dn'?"));
  EXPECT_THAT(refusal_of_gpu("oracle:x"), HasSubstr("aws:, gcp: and azure:"));
}

TEST(DescribedMachines, OneForEachGpuAndDriver) {
  const auto machines = machines_for({"ampere"}, {"535", "31.0.15.5161"});
  ASSERT_EQ(machines.size(), 4U);
  EXPECT_EQ(machines[0].os, Os::gnu_linux);
  EXPECT_EQ(machines[1].os, Os::windows);
  EXPECT_EQ(machines[3].driver.version->text, "551.61");
  EXPECT_EQ(machines[3].gpus.at(0).capability.number, 86);
  EXPECT_TRUE(machines[3].described);
}

TEST(MachineGroups, JoinsOnlyIdenticalMachines) {
  MachineGroups groups;
  const char* text =
      "host,name,compute_cap,driver_version\nn10,T4,7.5,550.54.14\n"
      "n2,T4,7.5,550.54.15\nn9,T4,7.5,550.54.14\n";
  for (Machine& machine : parse_machines_csv(text, "f", Os::gnu_linux)) groups.add(machine);
  const auto machines = std::move(groups).finish();
  ASSERT_EQ(machines.size(), 2U);
  EXPECT_EQ(machines[0].hosts, (Strings{"n9", "n10"}));
}

TEST(HostNames, FoldIntoRanges) {
  Strings hosts{"g010", "g009", "login", "g012", "g008", "n9.lab", "n10.lab", "n011.lab", "g008"};
  sort_hosts(hosts);
  EXPECT_EQ(host_ranges(hosts), "g[008-010,012], login, n[9-10,011].lab");
}

TEST(HostNames, ExpandFromSets) {
  EXPECT_EQ(expand_hosts("r[1-2]n[09-10],login,g[7,9]", 100),
            (Strings{"r1n09", "r1n10", "r2n09", "r2n10", "login", "g7", "g9"}));
  for (const char* name :
       {"n[1-999999999]", "n[3-1]", "n[1", "n[]", "rack 1, left", ",", "[::1]"}) {
    EXPECT_EQ(expand_hosts(name, 100), Strings{name});
  }
}

}  // namespace
}  // namespace cudacompat
