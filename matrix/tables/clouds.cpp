#include "matrix/tables/clouds.hpp"

#include <iterator>

namespace cudacompat {
namespace {

// Where the globs of two rows overlap, the first wins.
constexpr CloudFamily families[] = {
    {"aws", "g2", "GRID K520", "g2.*"},
    {"aws", "p2", "Tesla K80", "p2.*"},
    {"aws", "g3", "Tesla M60", "g3.*"},
    {"aws", "g3s", "Tesla M60", "g3s.*"},
    {"aws", "p3", "Tesla V100", "p3.*"},
    {"aws", "p3dn", "Tesla V100", "p3dn.*"},
    {"aws", "g4dn", "Tesla T4", "g4dn.*"},
    {"aws", "g5g", "T4G", "g5g.*"},
    {"aws", "p4d", "A100", "p4d.*"},
    {"aws", "p4de", "A100", "p4de.*"},
    {"aws", "g5", "A10G", "g5.*"},
    {"aws", "g6", "L4", "g6.*"},
    {"aws", "gr6", "L4", "gr6.*"},
    {"aws", "g6f", "L4", "g6f.*"},
    {"aws", "gr6f", "L4", "gr6f.*"},
    {"aws", "g6e", "L40S", "g6e.*"},
    {"aws", "p5", "H100", "p5.*"},
    {"aws", "p5e", "H200", "p5e.*"},
    {"aws", "p5en", "H200", "p5en.*"},
    {"aws", "p6-b200", "B200", "p6-b200.*"},
    {"aws", "p6e-gb200", "GB200", "p6e-gb200.* u-p6e-gb200x*"},
    {"aws", "p6-b300", "B300", "p6-b300.*"},
    {"aws", "p6e-gb300", "GB300", "p6e-gb300.* u-p6e-gb300x*"},
    {"aws", "g7", "RTX PRO 4500 Blackwell", "g7.*"},
    {"aws", "g7e", "RTX PRO 6000 Blackwell", "g7e.*"},
    {"gcp", "n1", "Tesla P100", "n1-*"},
    {"gcp", "n1", "Tesla P4", ""},
    {"gcp", "n1", "Tesla V100", ""},
    {"gcp", "n1", "Tesla T4", ""},
    {"gcp", "a2", "A100", "a2-*"},
    {"gcp", "g2", "L4", "g2-*"},
    {"gcp", "a3-ultra", "H200", "a3-ultragpu*"},
    {"gcp", "a3", "H100", "a3-high* a3-mega* a3-edge*"},
    {"gcp", "a4", "B200", "a4-*"},
    {"gcp", "a4x-max", "GB300", "a4x-maxgpu*"},
    {"gcp", "a4x", "GB200", "a4x-highgpu*"},
    {"gcp", "g4", "RTX PRO 6000 Blackwell", "g4-*"},
    {"azure", "ncast4_v3", "Tesla T4", "*nc*as_t4_v3"},
    {"azure", "nc_a100_v4", "A100", "*nc*_a100_v4"},
    {"azure", "nd_a100_v4", "A100", "*nd*_a100_v4 *nd96asr_v4"},
    {"azure", "nvadsa10_v5", "A10", "*nv*_a10_v5"},
    {"azure", "ncads_a10_v4", "A10", "*nc*_a10_v4"},
    {"azure", "nc_h100_v5", "H100", "*nc*_h100_v5"},
    {"azure", "nd_h100_v5", "H100", "*nd*_h100_v5"},
    {"azure", "nd_h200_v5", "H200", "*nd*_h200_v5"},
    {"azure", "nd_gb200_v6", "GB200", "*nd*_gb200_v6"},
    {"azure", "nd_gb300_v6", "GB300", "*nd*_gb300_v6"},
    {"azure", "nc_rtxpro6000_v6", "RTX PRO 6000 Blackwell", "*nc*_rtxpro6000*_v6"},
    {"azure", "nc", "Tesla K80", "*nc6 *nc12 *nc24 *nc24r *nc*_promo"},
    {"azure", "nv", "Tesla M60", "*nv6 *nv12 *nv24 *nv*_promo"},
    {"azure", "nvv2", "Tesla M60", "*nv*s_v2"},
    {"azure", "nvv3", "Tesla M60", "*nv*s_v3"},
    {"azure", "ncv2", "Tesla P100", "*nc*s_v2"},
    {"azure", "nd", "Tesla P40", "*nd6s *nd12s *nd24s *nd24rs"},
    {"azure", "ncv3", "Tesla V100", "*nc*s_v3"},
    {"azure", "ndv2", "Tesla V100", "*nd40*s_v2"},
};

}  // namespace

Rows<CloudFamily> cloud_families() { return {std::begin(families), std::end(families)}; }

}  // namespace cudacompat
