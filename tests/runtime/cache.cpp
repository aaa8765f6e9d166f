#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <set>
#include <thread>

#include <fmt/core.h>

#include "runtime/compiler.hpp"
#include "support/checks.hpp"
#include "support/sandbox.hpp"

namespace papilio::test {
namespace {

namespace fs = std::filesystem;
using detail::DiskCache;

constexpr std::size_t plenty = std::size_t{64} << 20;

std::set<fs::path> entries(const fs::path& folder = "cache") {
  if (!fs::exists(folder / "kernels")) return {};
  return {fs::directory_iterator(folder / "kernels"), fs::directory_iterator()};
}

/// Sets an environment variable for as long as it lives. No other thread is running then.
// NOLINTBEGIN(concurrency-mt-unsafe)
class Variable {
 public:
  Variable(const char* name, const std::string& value) : name_(name) {
    if (const char* const old = std::getenv(name)) old_ = old;
    setenv(name, value.c_str(), 1);
  }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};
// NOLINTEND(concurrency-mt-unsafe)

/// A program from a binary has no source.
bool came_from_source(const boost::compute::program& program) { return !program.source().empty(); }

}  // namespace

TEST_SUITE("cache") {
  TEST_CASE_FIXTURE(Sandbox, "a program is found again by its source and its options") {
    const Engine engine;
    const auto compiles = [&](const std::string& source, const std::string& options) {
      const detail::Compiler compiler(engine.context(), engine.device().id, {"cache", plenty});
      return came_from_source(compiler.build(source, options));
    };
    const std::string source = "kernel void set(global int* x) { *x = N; }";
    CHECK(compiles(source, "-DN=1"));
    CHECK(!compiles(source, "-DN=1"));
    CHECK(compiles(source, "-DN=2"));
    CHECK(compiles(source + "\n", "-DN=2"));
    CHECK(entries().size() == 3);

    std::ofstream("n.h") << "#define N 3\n";
    const std::string including =
        fmt::format("#include \"{}\"\n{}", fs::absolute("n.h").string(), source);
    CHECK(compiles(including, ""));
    CHECK(compiles(including, ""));
  }

  TEST_CASE_FIXTURE(Sandbox, "hundreds of shapes share a kernel") {
    const Engine engine(find_device(), {"cache", plenty});
    std::vector<Transform> plans;
    plans.reserve(300);
    for (std::size_t rows = 0; rows < 300; ++rows)
      plans.push_back(engine.plan(Fft{.shape = {100'000 + rows, 16}}));
    CHECK(entries().size() == 1);
  }

  TEST_CASE_FIXTURE(Sandbox, "plans are right from a cold, a warm and a damaged cache") {
    const auto run = [] {
      check(Engine(find_device(), {"cache", plenty}), Fft{.shape = {37, 16}}, {.in_place = false});
    };
    run();
    REQUIRE(entries().size() == 1);
    const fs::path entry = *entries().begin();
    run();
    const std::uintmax_t size = fs::file_size(entry);
    fs::resize_file(entry, size / 2);
    run();
    CHECK(fs::file_size(entry) > size / 2);
  }

  TEST_CASE_FIXTURE(Sandbox, "an entry that was changed, cut or renamed is not found") {
    const DiskCache cache({"cache", plenty});
    cache.store("key", "content");
    const fs::path entry = *entries().begin();
    const std::string whole = read_text(entry);
    CHECK(cache.find("key") == "content");
    CHECK(!cache.find("other key"));
    for (std::size_t i = 0; i < whole.size(); ++i) {
      std::string changed = whole;
      changed[i] ^= 1;
      for (const std::string& damaged : {changed, whole.substr(0, i)}) {
        std::ofstream(entry) << damaged;
        CHECK(!cache.find("key"));
      }
    }
    fs::remove(entry);
    cache.store("other key", "other content");
    fs::rename(*entries().begin(), entry);
    CHECK(!cache.find("key"));
  }

  TEST_CASE_FIXTURE(Sandbox, "the entries that were used longest ago make room") {
    const std::string content(1000, 'x');
    const DiskCache cache({"cache", 2500});
    cache.store("first", content);
    cache.store("second", content);
    std::ofstream("cache/kernels/.papilio-abandoned") << content;
    std::ofstream("cache/kernels/notes.txt") << content;
    for (const fs::path& entry : entries())
      fs::last_write_time(entry, fs::last_write_time(entry) - std::chrono::hours(1));
    CHECK(cache.find("first"));
    cache.store("third", content);
    cache.store("too large", content + content + content);
    CHECK(cache.find("first"));
    CHECK(cache.find("third"));
    CHECK(fs::exists("cache/kernels/notes.txt"));
    CHECK(entries().size() == 3);
  }

  TEST_CASE_FIXTURE(Sandbox, "the folder is the user's alone, and is shunned if it is not") {
    const DiskCache cache({"cache", plenty});
    cache.store("key", "content");
    CHECK(fs::status("cache/kernels").permissions() == fs::perms::owner_all);
    fs::permissions("cache/kernels", fs::perms::all);
    CHECK(!cache.find("key"));
    cache.store("other key", "content");
    CHECK(entries().size() == 1);
  }

  TEST_CASE_FIXTURE(Sandbox, "a folder that cannot be made or a full disk loses only the entry") {
    std::ofstream("file") << "in the way";
    check(Engine(find_device(), {"file/cache", plenty}), Fft{.shape = {37, 16}},
          {.in_place = false});
    CHECK(read_text("file") == "in the way");

    const DiskCache cache({"cache", plenty});
    cache.store("key", "old");
    rlimit before{};
    REQUIRE(getrlimit(RLIMIT_FSIZE, &before) == 0);
    const rlimit full{100, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &full) == 0);
    cache.store("key", std::string(1000, 'x'));
    REQUIRE(setrlimit(RLIMIT_FSIZE, &before) == 0);
    (void)std::signal(SIGXFSZ, handler);
    CHECK(cache.find("key") == "old");
    CHECK(entries().size() == 1);
  }

  TEST_CASE_FIXTURE(Sandbox, "caches that race in one folder find whole entries or none") {
    std::vector<std::jthread> racers;
    for (char letter = 'a'; letter < 'e'; ++letter) {
      racers.emplace_back([letter] {
        const DiskCache cache({"cache", 100'000});
        for (int i = 0; i < 200; ++i) {
          cache.store(std::to_string(i % 5), std::string(30'000, letter));
          const auto found = cache.find(std::to_string((i + 4) % 5));
          CHECK((!found || *found == std::string(30'000, found->front())));
        }
      });
    }
    racers.clear();
    CHECK(entries().size() <= 3);
  }

  TEST_CASE_FIXTURE(Sandbox, "the environment moves the cache or switches it off") {
    const auto lands_in = [](const fs::path& folder) {
      DiskCache({}).store("key", "content");
      return entries(folder).size() == 1;
    };
    const Variable size("PAPILIO_CACHE_MIB", "");
    const Variable unchosen("PAPILIO_CACHE_DIR", "");
    const Variable home("HOME", fs::absolute("home"));
    const Variable relative("XDG_CACHE_HOME", "relative");
    CHECK(lands_in("home/.cache/papilio"));
    const Variable xdg("XDG_CACHE_HOME", fs::absolute("xdg"));
    CHECK(lands_in("xdg/papilio"));
    const Variable chosen("PAPILIO_CACHE_DIR", "chosen");
    {
      const Variable off("PAPILIO_CACHE_MIB", "0");
      CHECK(!lands_in("chosen"));
      CHECK(!fs::exists("chosen"));
    }
    CHECK(lands_in("chosen"));
    for (const char* text : {"-1", "1G", "99999999999999999999"}) {
      const Variable bad("PAPILIO_CACHE_MIB", text);
      CHECK_THROWS_WITH_AS(DiskCache({}), doctest::Contains(text), InvalidArgument);
    }
  }
}

}  // namespace papilio::test
