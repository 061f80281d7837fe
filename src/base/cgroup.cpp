#include "crownhead/base/cgroup.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <vector>

#include "crownhead/base/text.hpp"

namespace crownhead {
namespace {

namespace fs = std::filesystem;

struct Cgroup {
    int version;
    fs::path folder;
};

/// Where a hierarchy of groups can be seen, from the group `top` down.
struct CgroupMount {
    int version;
    fs::path top;
    fs::path folder;
};

bool lists_controller(std::string_view commas, std::string_view controller) {
    const auto names = split(commas, ',');
    return std::find(names.begin(), names.end(), controller) != names.end();
}

std::vector<CgroupMount> cgroup_mounts(const fs::path& root, std::string_view controller) {
    // The usual places serve where /proc is hidden.
    const fs::path usual = "/sys/fs/cgroup";
    std::vector<CgroupMount> mounts = {{2, "/", usual}, {1, "/", usual / controller}};
    std::ifstream file(root / "proc/self/mountinfo");
    // ID PARENT DEVICE TOP FOLDER OPTIONS... - TYPE SOURCE CONTROLLERS
    for (std::string line; std::getline(file, line);) {
        const auto words = split_words(line);
        const std::string_view type = words.size() >= 10 ? words[words.size() - 3] : "";
        if (type == "cgroup2" || (type == "cgroup" && lists_controller(words.back(), controller))) {
            mounts.push_back({type == "cgroup2" ? 2 : 1, words[3], words[4]});
        }
    }
    return mounts;
}

fs::path own_cgroup(const fs::path& root, int version, std::string_view controller) {
    std::ifstream file(root / "proc/self/cgroup");
    // ID:CONTROLLERS:GROUP, with no controllers in version 2.
    for (std::string id, controllers, group; std::getline(file, id, ':') &&
                                             std::getline(file, controllers, ':') &&
                                             std::getline(file, group);) {
        if (version == 2 ? controllers.empty() : lists_controller(controllers, controller)) {
            return group;
        }
    }
    return "/";
}

/// The process's own groups, and all that it can see above them.
std::vector<Cgroup> enclosing_cgroups(const fs::path& root, std::string_view controller) {
    std::vector<Cgroup> groups;
    for (const CgroupMount& mount : cgroup_mounts(root, controller)) {
        const fs::path below =
            own_cgroup(root, mount.version, controller).lexically_relative(mount.top);
        if (below.empty() || *below.begin() == "..") {
            continue;  // The mount shows other groups than this process's.
        }
        fs::path folder = root / mount.folder.relative_path();
        groups.push_back({mount.version, folder});
        for (const fs::path& name : below) {
            groups.push_back({mount.version, folder /= name});
        }
    }
    return groups;
}

void tighten(std::optional<std::uint64_t>& limit, std::uint64_t other) {
    limit = std::min(limit.value_or(other), other);
}

}  // namespace

std::optional<std::uint64_t> cgroup_memory_limit(const std::string& root) {
    std::optional<std::uint64_t> limit;
    for (const auto& [version, folder] : enclosing_cgroups(root, "memory")) {
        std::uint64_t bytes = 0;
        if (std::ifstream(folder / (version == 2 ? "memory.max" : "memory.limit_in_bytes")) >>
            bytes) {
            tighten(limit, bytes);
        }
        if (version == 1) {
            // This one allows for the groups above, which a container cannot see.
            std::ifstream statistics(folder / "memory.stat");
            for (std::string name; statistics >> name >> bytes;) {
                if (name == "hierarchical_memory_limit") {
                    tighten(limit, bytes);
                }
            }
        }
    }
    return limit;
}

std::optional<std::uint64_t> cgroup_core_limit(const std::string& root) {
    std::optional<std::uint64_t> limit;
    for (const auto& [version, folder] : enclosing_cgroups(root, "cpu")) {
        std::int64_t quota = 0;
        std::int64_t period = 0;
        if (version == 2) {
            std::ifstream(folder / "cpu.max") >> quota >> period;
        } else {
            std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
            std::ifstream(folder / "cpu.cfs_period_us") >> period;
        }
        if (quota > 0 && period > 0) {
            tighten(limit, static_cast<std::uint64_t>((quota - 1) / period + 1));
        }
    }
    return limit;
}

}  // namespace crownhead
