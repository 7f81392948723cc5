#include "viewer/model/catalogue.h"

#include <QDir>
#include <algorithm>
#include <array>

#include "base/clock.h"
#include "base/platform.h"
#include "base/status.h"
#include "lifescope/library.h"
#include "lifescope/pattern_file.h"
#include "viewer/paths.h"
#include "viewer/qt_text.h"
#include "viewer/word_search.h"

namespace lifescope::viewer {
namespace {

namespace fs = std::filesystem;
using Entry = Catalogue::Entry;

// Larger files are listed, but not opened for a thumbnail.
constexpr uintmax_t kLargestPreview = 1 << 20;
constexpr size_t kMostFiles = 20000;

Entry EntryOf(const LibraryFile& file) {
  QString subtitle = ToQt(file.Fact("Kind"));
  if (const std::string_view family = file.Fact("Family"); !family.empty()) {
    subtitle = ToQt(family) + ": " + subtitle;
  }
  subtitle[0] = subtitle[0].toUpper();
  if (const std::string_view speed = file.Fact("Speed"); !speed.empty()) {
    subtitle += ", " + ToQt(speed);
  } else if (const std::string_view period = file.Fact("Period");
             !period.empty() && period != "1") {
    subtitle += ", period " + ToQt(period);
  } else if (const std::string_view end = file.Fact("Settles at"); !end.empty()) {
    subtitle += ", settles at " + ToQt(end);
  }
  return {.title = ToQt(file.Name()),
          .subtitle = subtitle,
          .description = (ToQt(file.Description()) + "\n" + ToQt(file.Author())).trimmed(),
          .text = file.text};
}

// The folders of patterns/, in the order in which they are listed, and where each is shown.
constexpr std::array<std::pair<std::string_view, const char*>, 22> kShelves = {{
    {"showcase/", "What Life can do"},
    {"sir-robin", "Spaceships"},
    {"spaceships/", "Spaceships"},
    {"guns/", "Guns"},
    {"oscillators/", "Oscillators"},
    {"still-lifes/", "Still lifes"},
    {"methuselahs/", "Methuselahs"},
    {"puffers/", "Puffers and rakes"},
    {"breeders/", "Breeders"},
    {"parts/eaters/", "A builder's parts/Eaters"},
    {"parts/reflectors/", "A builder's parts/Reflectors"},
    {"parts/conduits/", "A builder's parts/Herschel conduits"},
    {"parts/switch-engines/", "A builder's parts/Switch engines"},
    {"marks/", "Other rules/History and Super"},
    {"generations/", "Other rules/Generations"},
    {"larger-than-life/", "Other rules/Larger than Life"},
    {"hexagonal/", "Other rules/Hexagonal"},
    {"wireworld/", "Other rules/WireWorld"},
    {"von-neumann/", "Other rules/Von Neumann"},
    {"wolfram/", "Other rules/One-dimensional"},
    {"ants/", "Other rules/Ants"},
    {"grids/", "Other rules/Bounded grids"},
}};

std::vector<Entry> BuiltInEntries() {
  std::vector<Entry> entries;
  for (const auto& [start, shelf] : kShelves) {
    for (const LibraryFile& file : LibraryFiles()) {
      if (!file.path.starts_with(start)) continue;
      Entry& entry = entries.emplace_back(EntryOf(file));
      entry.folders = {QString(shelf).split('/')};
      // It is as much a part as a still life.
      if (file.Name() == "Eater 1") entry.folders << QStringList{"A builder's parts", "Eaters"};
    }
  }
  return entries;
}

// Qt's own walk leaves out names that are not UTF-8.
std::vector<fs::path> PatternFilesIn(const fs::path& folder, const std::stop_token& stop) {
  const QStringList extensions = {".rle", ".mc",     ".cells", ".lif", ".life",
                                  ".mcl", ".rle.gz", ".mc.gz", ".zip"};
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator
           walk(folder, fs::directory_options::skip_permission_denied, error),
       end;
       walk != end && files.size() < kMostFiles && !stop.stop_requested(); walk.increment(error)) {
    const QString name = PathToQt(walk->path().filename()).toLower();
    if (name.startsWith('.')) {
      walk.disable_recursion_pending();
    } else if (std::ranges::any_of(extensions,
                                   [&](const QString& ending) { return name.endsWith(ending); }) &&
               walk->is_regular_file(error)) {
      files.push_back(walk->path());
    }
  }
  std::ranges::sort(files, {}, &fs::path::native);
  return files;
}

// Adds what can be known only by reading the pattern. Returns false if it cannot be opened here, as
// when its rule file is missing. Lack of memory costs only the preview.
bool AddPreview(Entry& entry, Universe& universe, const std::stop_token& stop) {
  const bool built_in = entry.path.empty();
  std::error_code error;
  if (!built_in && fs::file_size(entry.path, error) > kLargestPreview) return true;
  const absl::StatusOr<LoadedPattern> pattern =
      built_in ? ParsePattern(universe, entry.text, "text")
               : ReadPatternFile(universe, entry.path, {.stop = stop});
  if (!pattern.ok()) return absl::IsResourceExhausted(pattern.status());
  entry.thumbnail = MakeThumbnail(pattern->snapshot);
  if (built_in) return true;
  const PatternInfo& info = pattern->info;
  for (size_t i = 0; i < std::min<size_t>(info.comments.size(), 3); ++i)
    entry.description += Displayable(info.comments[i], 200) + " ";
  entry.description = (Displayable(info.name, 200) + "\n" + entry.description).trimmed().left(200);
  return true;
}

std::vector<Entry> FolderEntries(const QString& folder, const QString& title,
                                 const std::stop_token& stop) {
  std::vector<Entry> entries;
  for (const fs::path& path : PatternFilesIn(PathFromQt(folder), stop)) {
    QStringList place = QDir(folder).relativeFilePath(PathToQt(path)).split('/');
    place.removeLast();
    place.prepend(title);
    entries.push_back({.title = PathToQt(path.filename()),
                       .subtitle = place.join(" › "),
                       .path = path,
                       .folders = {place}});
  }
  return entries;
}

// Empty if Golly is not installed.
QString GollysFolder() {
  for (const fs::path& folder : platform::GollyPatternFolders()) {
    if (std::error_code error; is_directory(folder, error)) return PathToQt(folder);
  }
  return {};
}

}  // namespace

void Catalogue::Load(const QStringList& folders) {
  entries_ = BuiltInEntries();
  complete_ = false;
  changed();
  const auto work = [this, folders](const BackgroundTask::Context& context) {
    absl::StatusOr<Universe> universe =
        main_.CreateSibling({std::min(size_t{48} << 20, main_.memory_budget() / 8), 1});
    std::vector<Entry> found = BuiltInEntries();
    const QString golly = GollysFolder();
    for (const QString& folder : folders) {
      if (folder != golly)
        std::ranges::move(FolderEntries(folder, QDir(folder).dirName(), context.stop),
                          std::back_inserter(found));
    }
    if (!golly.isEmpty())
      std::ranges::move(FolderEntries(golly, "Golly's patterns", context.stop),
                        std::back_inserter(found));
    std::vector<Entry> listed;
    // Entries that have yet to be read are listed with no picture.
    const auto deliver = [&](size_t done) {
      std::vector<Entry> all = listed;
      all.insert(all.end(), found.begin() + static_cast<ptrdiff_t>(done), found.end());
      context.deliver([this, all, complete = done == found.size()] {
        entries_ = all;
        complete_ = complete;
        changed();
      });
    };
    qsizetype thumbnail_bytes = 0;
    Stopwatch since_delivery;
    for (size_t i = 0; i < found.size() && !context.stop.stop_requested(); ++i) {
      if (i == LibraryFiles().size() || since_delivery.Elapsed() > Seconds(1)) {
        deliver(i);
        since_delivery = {};
      }
      Entry& entry = found[i];
      if (universe.ok() && !AddPreview(entry, *universe, context.stop)) continue;
      thumbnail_bytes += entry.thumbnail.size();
      if (thumbnail_bytes > kMostThumbnailBytes) entry.thumbnail.clear();
      listed.push_back(std::move(entry));
    }
    deliver(found.size());
    return absl::OkStatus();
  };
  // After a failure, what has been listed so far is still of use.
  task_.Start(work, [](const absl::Status&) {});
}

std::vector<int> Catalogue::Search(const QString& query) const {
  return RankedMatches(query, static_cast<int>(entries_.size()), [this](int i) {
    // Of equal matches, the oldest is the one that people look for.
    const int year = entries_[i].path.empty() ? entries_[i].description.right(4).toInt() : 0;
    return Searchable{entries_[i].title, entries_[i].subtitle, entries_[i].description,
                      year == 0 ? INT_MAX : year};
  });
}

Catalogue::Listing Catalogue::List(const QStringList& folder) const {
  Listing listing;
  for (int i = 0; i < std::ssize(entries_); ++i) {
    for (const QStringList& place : entries_[i].folders) {
      if (place == folder) {
        listing.entries.push_back(i);
      } else if (place.mid(0, folder.size()) == folder) {
        const QString& name = place[folder.size()];
        auto known = std::ranges::find(listing.subfolders, name, &Listing::Subfolder::name);
        if (known == listing.subfolders.end())
          known = listing.subfolders.insert(known, {name, i, 0});
        ++known->entries;
      }
    }
  }
  return listing;
}

}  // namespace lifescope::viewer
