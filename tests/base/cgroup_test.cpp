#include "crownhead/base/cgroup.hpp"

#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

using namespace crownhead;

TEST_CASE("the memory limit is the tightest of a process's control groups") {
    const test::ScratchFolder root;
    const auto limit = [&] { return cgroup_memory_limit(root.path()).value_or(0); };
    CHECK_FALSE(cgroup_memory_limit(root.path()));

    SECTION("version 2, nested") {
        root.write("proc/self/cgroup", "0::/user.slice/job: 7/step\n");
        root.write("sys/fs/cgroup/other.slice/memory.max", "1\n");
        root.write("sys/fs/cgroup/user.slice/job: 7/step/memory.max", "max\n");
        CHECK_FALSE(cgroup_memory_limit(root.path()));
        root.write("sys/fs/cgroup/memory.max", "9000\n");
        CHECK(limit() == 9000);
        root.write("sys/fs/cgroup/user.slice/memory.max", "5000\n");
        root.write("sys/fs/cgroup/user.slice/job: 7/memory.max", "7000\n");
        CHECK(limit() == 5000);
        root.write("sys/fs/cgroup/user.slice/job: 7/step/memory.max", "3000\n");
        CHECK(limit() == 3000);
    }
    SECTION("version 1, beside version 2") {
        root.write("proc/self/cgroup", "5:cpu:/other\n4:memory:/jobs/7\n0::/\n");
        root.write("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1\n");
        root.write("sys/fs/cgroup/memory/jobs/memory.limit_in_bytes", "6000000000\n");
        root.write("sys/fs/cgroup/memory/jobs/7/memory.limit_in_bytes", "9223372036854771712\n");
        CHECK(limit() == 6'000'000'000);
    }
    SECTION("version 1, in a container that sees only its own part") {
        root.write("proc/self/cgroup", "4:cpu,memory:/docker/ab/inner\n");
        root.write("proc/self/mountinfo",
                   "40 36 0:36 /docker/ab /groups rw master:9 - cgroup cgroup rw,cpu,memory\n"
                   "41 36 0:36 /docker/cd /theirs rw - cgroup cgroup rw,cpu,memory\n");
        root.write("theirs/memory.limit_in_bytes", "1\n");
        root.write("groups/inner/memory.limit_in_bytes", "4000\n");
        CHECK(limit() == 4000);
        root.write("groups/memory.stat", "cache 5\nhierarchical_memory_limit 2000\nrss 1\n");
        CHECK(limit() == 2000);
    }
}

TEST_CASE("a quota of processor time counts as whole cores") {
    const test::ScratchFolder root;
    root.write("proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/job\n0::/pod/box\n");
    root.write("sys/fs/cgroup/pod/box/cpu.max", "max 100000\n");
    root.write("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "-1\n");
    root.write("sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "50000\n");
    CHECK_FALSE(cgroup_core_limit(root.path()));
    root.write("sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
    CHECK(cgroup_core_limit(root.path()).value() == 3);
    root.write("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "100000\n");
    CHECK(cgroup_core_limit(root.path()).value() == 2);
}
