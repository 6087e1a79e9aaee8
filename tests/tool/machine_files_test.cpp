// --gpu, --driver and --machine.
#include <gtest/gtest.h>

#include <set>

#include "tests/support/machines.hpp"

namespace cudacompat::test {
namespace {

const std::string check_75_80 = "check --archs '75;80' --toolkit 12.8 ";
const std::string check_90 = "check --archs 90 --toolkit 13.0 --machine ";
const std::string csv_header = "name, compute_cap, driver_version\n";
const std::string csv_h100 = h100 + ", 9.0, 580.65.06\n";

// Each host that has errors, with their codes.
std::map<std::string, Texts> failing_hosts(const Outcome& result) {
  std::map<std::string, Texts> hosts;
  const size_t count = result.values("machines").size();
  for (size_t machine = 0; machine < count; ++machine) {
    const Texts errors = result.values(concat("machines/", machine, "/errors"));
    if (errors.empty()) continue;
    for (const std::string& host : result.values(concat("machines/", machine, "/hosts")))
      hosts[host] = errors;
  }
  return hosts;
}

Outcome refusal_of(const std::string& options) {
  return tool(check_75_80 + options).exits(2).matches("^$");
}

TEST(NamedGpus, MayBeRepeatedOrListed) {
  report(check_75_80 + "--gpu 't4, rtx 4090' --gpu 'aws:p5;T4'")
      .has("coverage/*/cc", {"7.5", "8.9", "9.0"});
}

TEST(NamedGpus, LocalAddsThisMachineBack) {
  tool(check_75_80 + "--gpu T4", scripted_gpus(v100)).passes();
  tool(check_75_80 + "--gpu T4,local", scripted_gpus(v100)).fails();
}

TEST(NamedGpus, WithoutThemThereIsNoTableAndNoAdvice) {
  const Outcome result =
      tool("check --archs '70-real;75-real' --toolkit 12.8 --strict", scripted_gpus(t4));
  EXPECT_EQ(lines_of(result.passes().output).size(), 3U);
}

TEST(NamedGpus, ASettingThatWouldDoNothingIsRefused) {
  refusal_of("--driver 550").refuses("'550' needs a GPU");
  refusal_of("--os windows").refuses("--os windows needs a GPU");
  refusal_of("--gpu ''").refuses("empty value");
  refusal_of("--gpu T4 --os mac").refuses("give linux or windows");
}

TEST(MachineFiles, SnapshotsAndCsvFilesMixInAFolder) {
  save_node("nodes", snapshot(scripted_gpus(h100, 8)), "old", "550.54.15");
  save_node("nodes", snapshot(scripted_gpus(h100, 4)), "older", "535.183.01");
  save_node("nodes", snapshot(scripted_gpus(t4)), "fine");
  write("nodes/lab/desk.csv", concat("\xef\xbb\xbf", csv_header, v100, ", 7.0, 550.54.15\r\n"));
  write("nodes/.DS_Store", std::string(1, '\0'));
  const Outcome result = report(check_75_80 + "--machine nodes");
  EXPECT_EQ(failing_hosts(result),
            (std::map<std::string, Texts>{{"old", {"ptx-too-new"}},
                                          {"older", {"ptx-too-new"}},
                                          {"nodes/lab/desk.csv", {"arch-not-covered"}}}));
  result.explains("ptx-too-new", "cannot run on " + h100)
      .explains("ptx-too-new", "also under: 535.183.01\n2 hosts: old, older");
}

TEST(MachineFiles, ALargeFolderLosesNoMachine) {
  save_cluster("nodes", 1001);
  const Outcome result = report(check_75_80 + "--machine nodes");
  const Texts hosts = result.values("machines/*/hosts");
  std::multiset<std::string> expected;
  for (const Node& node : cluster(1001)) expected.insert(node.host);
  EXPECT_EQ(std::multiset(hosts.begin(), hosts.end()), expected);
  EXPECT_EQ(result.values("machines").size(), capability_of.size() * cuda_of_driver.size());
}

TEST(MachineFiles, BrokenNodesAreNamed) {
  for (const auto& [host, error] : {std::pair{"n1", 803}, {"n2", 803}, {"n3", 0}, {"n4", 802}}) {
    save_node("nodes", snapshot(concat(scripted_gpus(t4), " SCRIPTED_INIT=", error)), host);
  }
  EXPECT_EQ(
      failing_hosts(report(check_75_80 + "--machine nodes")),
      (std::map<std::string, Texts>{
          {"n1", {"driver-mismatch"}}, {"n2", {"driver-mismatch"}}, {"n4", {"fabric-not-ready"}}}));
  tool(check_75_80 + "--machine nodes").matches("2 hosts +n\\[1-2\\]").matches("host +n4");
}

TEST(MachineFiles, EveryBadFileIsNamedWithItsCause) {
  const std::string good = snapshot(scripted_gpus(t4));
  save_node("nodes", good, "good");
  write("nodes/cut.json", good.substr(0, 200));
  write("nodes/newer.json", patched(good, R"({"cudacompat_snapshot": 99})"));
  write("nodes/empty.json", "");
  write("nodes/column.csv", "name, compute_cap\nTesla T4, 7.5\n");
  write("nodes/cut.csv", csv_header + "Tesla T4, 7.");
  write("nodes/notes.txt", "Remember the milk\n");
  must("iconv -f UTF-8 -t UTF-16 -o nodes/wide.csv " + write("header", csv_header));
  refusal_of("--machine nodes")
      .refuses("7 machine files")
      .refuses("cut.json: .*cut short")
      .refuses("newer.json: .*newer format 99")
      .refuses("empty.json: is empty")
      .refuses("column.csv: .*'driver_version' is missing")
      .refuses("cut.csv: line 2: .*cut short")
      .refuses("notes.txt: is neither")
      .refuses("wide.csv: is not UTF-8");
}

TEST(MachineFiles, AMissingFileAndAnEmptyFolderAreRefused) {
  refusal_of("--machine .").refuses("holds no snapshot");
  refusal_of("--machine gone.csv").refuses("gone.csv");
}

TEST(MachineFiles, AFilePastTheLimitIsRefusedUnread) {
  fs::resize_file(write("huge.csv", ""), 1 << 30);
  refusal_of("--machine huge.csv").refuses("256 MiB");
}

TEST(MachineFiles, AFifoInTheFolderDoesNotHang) {
  write("nodes/a.csv", csv_header + csv_h100);
  must("mkfifo nodes/pipe");
  EXPECT_NE(tool(check_90 + "nodes", "timeout 5").status, 124);
}

TEST(MachineFiles, ALinkToAnotherFolderIsFollowed) {
  write("nodes/a.csv", csv_header + csv_h100);
  write("rack/b.csv", csv_header + csv_h100);
  fs::create_symlink("../rack", "nodes/rack");
  tool(check_90 + "nodes").passes();
}

TEST(CsvFiles, AreReadAsPeopleCollectThem) {
  const std::string table = csv_header + csv_h100;
  const std::string rule = "---------------\n";
  for (const auto& [name, text] : std::map<std::string, std::string>{
           {"no-header.csv", csv_h100},
           {"no-capability.csv", "name, driver_version\n" + h100 + ", 580.65.06\n"},
           {"clush.csv", concat(rule, "n[1-3] (3)\n", rule, table, rule, "n4\n", rule, table)},
           {"tail.csv", concat("==> n1.csv <==\n", table, "\n==> n2.csv <==\n", table)},
           {"ansible.csv",
            concat("n1 | CHANGED | rc=0 >>\n", table, "n2 | CHANGED | rc=0 >>\n", table)},
           {"one-column.csv", concat('"', trim(csv_header), "\"\r\n\"", trim(csv_h100), "\"\r\n")},
       }) {
    tool(check_90 + write(name, text)).passes();
  }
}

TEST(CsvFiles, ANodeThatPrintedAnErrorInPlaceOfItsRowsFailsTheFleet) {
  for (const char* error : {"Field \"compute_cap\" is not a valid field to query.",
                            "Failed to initialize NVML: Driver/library version mismatch"}) {
    EXPECT_NE(tool(check_90 + write("all.csv", concat(error, "\n\n", csv_header, csv_h100))).status,
              0)
        << error;
  }
}

TEST(CsvFiles, AMillionRowsFitInAGigabyte) {
  write("big.csv", csv_header + join(Texts(1'000'000, "A100,8.0,550.54.14\n"), ""));
  tool("check --archs 80 --toolkit 12.4 --machine big.csv", "ulimit -v 1000000;")
      .passes()
      .never("bad_alloc");
}

std::string check_nodes(const std::vector<Node>& nodes) {
  std::string rows = "host,name,compute_cap,driver_version\n";
  for (const Node& node : nodes) {
    rows +=
        concat(node.host, ',', node.gpu, ',', capability_of.at(node.gpu), ',', node.driver, '\n');
  }
  return "check --toolkit 12.8 --machine " + write("nodes.csv", rows);
}

TEST(TenThousandNodes, AFewThatFailAreAllNamedOnOneScreen) {
  auto nodes = cluster(10'000);
  for (size_t stale = 7; stale < nodes.size(); stale += 331) nodes[stale].driver = "470.82.01";
  const Outcome result = tool(check_nodes(nodes) + " --archs '70;75;80;90'");
  EXPECT_LE(lines_of(result.output).size(), 50U);
  result.says("machines: 10000, with errors on 31");
  for (size_t stale = 7; stale < nodes.size(); stale += 331)
    result.says(nodes[stale].host.substr(4));
}

TEST(TenThousandNodes, ThousandsThatFailFitAScreenAndJsonNamesThemAll) {
  const auto nodes = cluster(10'000);
  const std::string command = check_nodes(nodes) + " --archs '75;80'";
  EXPECT_LE(lines_of(tool(command).says("node[000000-000049,000250-000299,").output).size(), 50U);
  std::set<std::string> expected, named;
  for (const Node& node : nodes) {
    if (node.gpu == v100 || (node.gpu == h100 && node.driver < "570")) expected.insert(node.host);
  }
  for (const auto& [host, errors] : failing_hosts(report(command))) named.insert(host);
  EXPECT_EQ(named, expected);
}

}  // namespace
}  // namespace cudacompat::test
