#include "matrix/findings/machine_findings.hpp"
#include "matrix/fleet/csv_machines.hpp"
#include "tests/fleet/support.hpp"

namespace cudacompat {
namespace {

using testing::HasSubstr;

std::string read_csv(std::string_view text) {
  Strings machines;
  for (const Machine& machine : parse_machines_csv(text, "f.csv", Os::gnu_linux)) {
    const Diagnosis diagnosis = diagnose(machine, false);
    std::string line =
        concat(join(machine.hosts, ","), ' ',
               diagnosis.state == MachineState::broken ? to_string(diagnosis.problems.at(0).code)
                                                       : machine.driver.version->text);
    for (const Gpu& gpu : machine.gpus) line += concat(' ', gpu.name, '=', gpu.capability);
    machines.push_back(line);
  }
  return join(machines, "|");
}

std::string refusal_of_csv(const std::string& text) {
  return refusal_of([&] { read_csv(text); });
}

constexpr const char* header = "name, compute_cap, driver_version\n";

TEST(Csv, SpreadsheetFormsReadAsTheCleanFile) {
  for (const char* text : {
           "name, compute_cap, driver_version\nH100, 9.0, 572.60\n",
           "name,compute_cap,driver_version\r\nH100,9,572.6\r\n",
           "name,compute_cap,driver_version\rH100,9.00,572.60",
           "sep=;\nname;compute_cap;driver_version\nH100;9,0;572,6\n",
           "name\tcompute_cap\tdriver_version\t\t\nH100\t9\t572.60\t\t\n\t\t\t\t\n",
           "\"name\",\"compute_cap\",\"driver_version\"\n\"H100\",\"9,0\",\"572,60\"\n",
           "Our GPUs,,\n,,\nDriver Version,Name,Compute Cap\n572.60,H100,9.0\n",
           "index, name, compute_cap, driver_version, pstate\n0, H100, 9.0, 572.60, P0\n",
           "```\nname,compute_cap,driver_version\n# rack 4, row 2\nH100,9.0,572.60\n```\n",
           "H100,9.0,572.60\nname,compute_cap,driver_version\n",
       }) {
    EXPECT_EQ(read_csv(text), "f.csv 572.60 H100=9.0") << text;
  }
}

TEST(Csv, WholeNumbersAreMajorVersions) {
  EXPECT_EQ(read_csv(concat(header, "B200, 10, 580.65.06\nX, 12, 580.65.06\n")),
            "f.csv:2 580.65.06 B200=10.0|f.csv:3 580.65.06 X=12.0");
}

TEST(Csv, HostsComeFromAColumnOrAPrefix) {
  const char* expected = "a 550.54.14 T4=7.5 L4=8.9|b 535.54.03 T4=7.5";
  EXPECT_EQ(read_csv("host,name,compute_cap,driver_version\na,T4,7.5,550.54.14\n"
                     "b,T4,7.5,535.54.03\na,L4,8.9,550.54.14\n"),
            expected);
  EXPECT_EQ(read_csv(concat("a: ", header, "a: T4, 7.5, 550.54.14\nb: ", header,
                            "b: T4, 7.5, 535.54.03\na: L4, 8.9, 550.54.14\n")),
            expected);
}

TEST(Csv, ErrorsNameTheFileTheLineAndTheCause) {
  EXPECT_THAT(refusal_of_csv("name, compute_cap\nT4, 7.5\n"),
              HasSubstr("f.csv: line 1: the column 'driver_version' is missing"));
  EXPECT_THAT(refusal_of_csv("Remember the milk\n"), HasSubstr("with a header line"));
  EXPECT_THAT(refusal_of_csv(concat(header, "T4, [N/A], 550.54.14\n")),
              HasSubstr("f.csv: line 2: compute_cap is '[N/A]'"));
  EXPECT_THAT(refusal_of_csv(concat(header, "T4, 7-May, 550.54.14\n")), HasSubstr("as text"));
  EXPECT_THAT(refusal_of_csv(concat(header, "T4, 7.5, 53510405\n")), HasSubstr("'53510405'"));
  EXPECT_THAT(refusal_of_csv(concat(header, "T4,7,5,550.54.14\n")), HasSubstr("has 4 fields"));
  EXPECT_THAT(refusal_of_csv(concat(header, "T4, 7.5, 550.54.14\nL4\n")),
              HasSubstr("line 3: 'L4' has 1 field"));
}

TEST(Csv, AFileCutInsideAnyRowIsRefused) {
  for (const std::string whole :
       {"name, compute_cap, driver_version\nGB10, 12.1, 580.95.05\nB200, 10.0, 580.95.05\n",
        "name,driver_version,compute_cap\n\"GB10\",580.95.05,12.1\n\"GB10\",580.95.05,12.1\n"}) {
    const size_t last_row = whole.rfind('\n', whole.size() - 2) + 1;
    for (size_t size = last_row + 1; size + 1 < whole.size(); ++size) {
      EXPECT_THAT(refusal_of_csv(whole.substr(0, size)), HasSubstr("cut short")) << size;
    }
  }
}

TEST(Csv, AnyDamageIsReadOrRefusedByName) {
  const std::string whole = concat("title\na: ", header, "a: \"T4\", 7.5, 550.54.14\n",
                                   "driver_version,host,compute_cap,name\n576.02,b,12.0,X\n");
  constexpr std::string_view letters = ",;\t\"\n\r:#. 0";
  std::mt19937 random(9);
  for (int round = 0; round < 5000; ++round) {
    std::string text = whole;
    for (auto edits = random() % 4; edits > 0; --edits) {
      text.replace(random() % text.size(), random() % 6, random() % 2, pick(letters, random));
    }
    ASSERT_THAT(refusal_of_csv(text), testing::AnyOf("(accepted)", testing::StartsWith("f.csv: ")));
  }
}

const std::string t4 = "Tesla T4, 7.5, 550.54.14\n";

TEST(Csv, NeedsNoHeaderAndNoCapability) {
  for (const char* text : {
           "Tesla T4, 7.5, 550.54.14\n",
           "550.54.14;7,5;Tesla T4\n",
           "Our GPUs\n0, Tesla T4, 550.54.14, 15360 MiB, 70.00\n",
           "name, driver_version\nTesla T4, 550.54.14\n",
           "name, compute_cap, driver_version\nTesla T4, , 550.54.14\n",
           "\"name, compute_cap, driver_version\"\r\n\"Tesla T4, 7.5, 550.54.14\"\r\n",
           "| name | driver |\n|---|---|\n| Tesla T4 | 550.54.14 |\n",
           "name, driver, fan.speed, memory.used\nTesla T4, 550.54.14, ERR!, [Unknown Error]\n",
           "\x1b[0;33mTesla T4, 7.5, 550.54.14\x1b[0m\n",
           "$ nvidia-smi --query-gpu=name,driver_version --format=csv\nTesla T4, 550.54.14\n",
           "Tesla T4, 7.5, 550.54.14\nWARNING: infoROM is corrupted at gpu 0000:00:04.0\n",
       }) {
    EXPECT_EQ(read_csv(text), "f.csv 550.54.14 Tesla T4=7.5") << text;
  }
  EXPECT_EQ(read_csv("a: " + t4 + "b: Tesla K80, 470.82.01\n"),
            "a 550.54.14 Tesla T4=7.5|b 470.82.01 Tesla K80=3.7");
  EXPECT_EQ(read_csv(header + t4 + "name, driver_version\nTesla K80, 470.82.01\n"),
            "f.csv:2 550.54.14 Tesla T4=7.5|f.csv:4 470.82.01 Tesla K80=3.7");
  EXPECT_THAT(refusal_of_csv("Tesla T4, 7.5, 700.00\n"), HasSubstr("is neither"));
  EXPECT_THAT(refusal_of_csv("name, driver\nX9, 550.54.14\n"), HasSubstr("'X9' is unknown"));
  EXPECT_THAT(refusal_of_csv("name, driver\nGT 730, 470.82.01\n"), HasSubstr("fits several"));
  EXPECT_THAT(refusal_of_csv("driver, name\n550.54.14, A10"), HasSubstr("cut short"));
}

TEST(Csv, BannersNameTheHosts) {
  const std::string rule = "---------------\n";
  for (const std::string& rows : {header + t4, t4}) {
    for (const std::string& text :
         {concat(rule, "n[1-2] (2)\n", rule, rows), concat('-', rule, "n1,n2\n-", rule, rows),
          concat("==> n1 <==\n", rows, "\n==> n2 <==\n", rows),
          concat("[WARNING]: could not match\nn1 | CHANGED | rc=0 >>\n", rows,
                 "n2 | SUCCESS | rc=0 >>\n", rows),
          concat("[1] 10:00:00 [SUCCESS] n1\n", rows, "[2] 10:00:01 [SUCCESS] n2\n", rows)}) {
      EXPECT_EQ(read_csv(text), "n1,n2 550.54.14 Tesla T4=7.5") << text;
    }
  }
  EXPECT_EQ(read_csv("==> all <==\n" + t4 + "K80, 3.7, 550.54.14\n"),
            "all 550.54.14 Tesla T4=7.5|all 550.54.14 K80=3.7");
}

TEST(Csv, AnErrorIsAFailingMachineWhereverItStands) {
  const std::pair<std::string, std::string> errors[] = {
      {"Failed to initialize NVML: Driver/library version mismatch\nNVML library version: 535.183",
       "driver-mismatch"},
      {"NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.",
       "no-driver"},
      {"bash: line 1: nvidia-smi: command not found", "no-driver"},
      {"Field \"compute_cap\" is not a valid field to query.", "query-failed"},
      {"No devices were found", "query-failed"},
      {"Unable to determine the device handle for GPU0000:3B:00.0: Unknown Error", "query-failed"},
      {"ssh: connect to host n3 port 22: No route to host", "query-failed"},
      {"Segmentation fault (core dumped)", "query-failed"},
      {"Tesla T4, [Unknown Error], 550.54.14", "query-failed"},
      {"[GPU requires reset], 7.5, 550.54.14", "query-failed"}};
  const std::string good = "f.csv 550.54.14 Tesla T4=7.5|";
  for (const auto& [error, code] : errors) {
    EXPECT_EQ(read_csv(concat(error, "\n\n", header, t4)), concat(good, "f.csv:1 ", code)) << error;
    EXPECT_EQ(read_csv(concat(header, t4, error, '\n')), concat(good, "f.csv:3 ", code)) << error;
    EXPECT_EQ(read_csv(concat(t4, error, '\n')), concat(good, "f.csv:2 ", code)) << error;
    EXPECT_EQ(
        read_csv(concat("b: ", replace_all(error, "\n", "\nb: "), "\na: ", header, "a: ", t4)),
        concat("b ", code, "|a 550.54.14 Tesla T4=7.5"));
    const Machine machine = parse_machines_csv(concat(error, '\n', header), "f", {}).at(0);
    EXPECT_THAT(message_of(machine_findings(machine, diagnose(machine, false)).at(0)),
                HasSubstr(replace_all(error, "\n", " ")));
  }
  EXPECT_EQ(read_csv("No devices were found\n"), "f.csv:1 query-failed");
}

TEST(Csv, ANamedNodeWithoutRowsFails) {
  const std::string good = "n1 | CHANGED | rc=0 >>\n" + t4;
  for (const char* bad : {
           "n2 | FAILED | rc=9 >>\nnon-zero return code\n",
           "n2 | UNREACHABLE! => {\n    \"changed\": false,\n    \"msg\": \"a, b, c\"\n}\n",
           "n2 | CHANGED | rc=0 >>\n",
           "n2 | CHANGED | rc=0 >>\nTesla T4, 7.5, 550.54.14\nSpeicherzugriffsfehler\n",
           "[2] 10:00:01 [FAILURE] n2 Exited with error code 255\n",
           "==> n2 <==\nname, compute_cap, driver_version\n",
           "n2: ssh: connect to host n2 port 22: No route to host\n",
           "clush: n2: exited with exit code 255\n",
           "pdsh@login: n2: ssh exited with exit code 9\n",
           "srun: error: n2: task 1: Exited with exit code 9\n",
       }) {
    EXPECT_EQ(read_csv(good + bad), "n1 550.54.14 Tesla T4=7.5|n2 query-failed") << bad;
    EXPECT_EQ(read_csv(bad + good), "n2 query-failed|n1 550.54.14 Tesla T4=7.5") << bad;
  }
  EXPECT_EQ(read_csv(concat("host,", header, "n2,No devices were found\n")), "n2 query-failed");
}

TEST(Csv, RowsAreNotKeptOneByOne) {
  std::string unnamed = header;
  std::string log = concat("host,", header);
  for (int row = 0; row < 100'010; ++row) {
    unnamed += t4;
    log += "n1," + t4;
  }
  const Machine machine = parse_machines_csv(unnamed, "f", {}).at(0);
  EXPECT_EQ(machine.hosts.size(), 100'001U);
  EXPECT_EQ(machine.hosts.back(), "f (10 more equal rows)");
  EXPECT_EQ(parse_machines_csv(log + "n1,K80,3.7,550.54.14\n", "f", {}).at(0).gpus.size(), 65U);
  std::string varied = header;
  for (int row = 0; row <= 10'000; ++row) varied += concat("GPU ", row, ", 7.5, 550.54.14\n");
  EXPECT_THAT(refusal_of_csv(varied), HasSubstr("line 10002: passes the limit of 10000"));
}

}  // namespace
}  // namespace cudacompat
