// Times the viewer's canvas in a real window, and prints rows of a Markdown table. It needs an X
// display of 3840x2160 or more.
//
//   frame_bench FILE                  frames, while zooming from the whole pattern to single cells
//   frame_bench --building            foresight and Try Placements, beside a Gosper gun
//   frame_bench --looks               icons, triangles and a split window, beside plain frames
//   frame_bench --script PYTHON FILE  whatever that script prints

#include <QMouseEvent>
#include <QTemporaryDir>
#include <QThread>
#include <algorithm>
#include <cmath>
#include <iostream>

#include "absl/strings/str_format.h"
#include "base/geometry.h"
#include "lifescope/library.h"
#include "lifescope/words.h"
#include "viewer/application.h"
#include "viewer/main_window.h"

namespace lifescope::viewer {
namespace {

class Bench {
 public:
  Bench() { window_.show(); }

  void TimeFrames(const std::filesystem::path& file) {
    for (const bool stepping : {false, true}) {
      for (const QSize size : {QSize(1920, 1080), QSize(3840, 2160)}) {
        Resize(size);
        Load(FileLoader(file));
        parts_.camera.CentreOn(CellNearMiddle());
        WaitUntil([&] { return !parts_.camera.animating(); });
        // In another rule the pattern turns to chaos, so the step outlasts the measurement.
        const auto step = [stepping](const Runner::JobContext& job) {
          const Snapshot chaos = job.explorer.present().WithRule(Rule::Parse("B34/S23").value());
          return job.explorer.universe().Advance(chaos, stepping ? 1 << 30 : 0, job.stop);
        };
        document_.Compute("Stepping", step, [](const Snapshot&) {});
        std::vector<double> times;
        for (Camera& camera = parts_.camera; camera.view().zoom() < 5 * Viewport::kOctave;) {
          const double angle = static_cast<double>(times.size()) / 8;
          camera.Pan({12 * std::cos(angle), 12 * std::sin(angle)});
          camera.Zoom(6, camera.view().middle(), false);
          times.push_back(FrameMilliseconds());
        }
        document_.CancelJob();
        PrintRow(absl::StrFormat("%s | %dx%d | %s", file.stem().stem().string(), size.width(),
                                 size.height(), stepping ? "in a step" : "idle"),
                 times);
      }
    }
  }

  void TimeBuilding() {
    Resize({1920, 1080});
    Load(FromLibrary("Gosper glider gun"));
    Ghost& ghost = parts_.ghost;
    Universe universe = Universe::Create().value();
    ghost.Carry({"", FromLibrary("Glider")(universe, {}).value().snapshot});
    ghost.Turn(Symmetry::kFlipTopBottom);
    WaitUntil([&] { return !document_.runner().HasJobs(); });
    std::vector<double> answers;
    std::vector<double> frames;
    for (int place = 0; place < 400; ++place) {
      const Stopwatch asked;
      Hover({place % 20 * 2, 12 + place / 20});
      frames.push_back(FrameMilliseconds());
      WaitUntil([&] { return !parts_.foresight.busy(); });
      answers.push_back(asked.Elapsed().count() * 1000);
    }
    PrintRow("foresight for a glider, in 400 places beside the gun", answers);
    PrintRow("a frame at 1920x1080 meanwhile", frames);
    ghost.Abandon();

    std::vector<double> firsts;
    std::vector<double> wholes;
    for (int place = 0; place < 9; ++place) {
      PlacementFinder& finder = parts_.placements;
      const Stopwatch asked;
      finder.Start(FromLibrary("Eater 1")(universe, {}).value().snapshot,
                   {.cell = {29 + place % 3 * 6, 20 + place / 3 * 4}}, PasteMode::kOr);
      WaitUntil([&] {
        return std::ranges::any_of(finder.groups(), [](const auto& group) {
          return Summary(group.outcome) == "Oscillator, period 30";
        });
      });
      firsts.push_back(asked.Elapsed().count() * 1000);
      WaitUntil([&] { return !finder.busy(); });
      wholes.push_back(asked.Elapsed().count() * 1000);
    }
    PrintRow("Try Placements for an eater, until one closes the gun", firsts);
    PrintRow("the same, until all 625 have been tried", wholes);
  }

  void TimeLooks() {
    Resize({1920, 1080});
    const auto median_of_frames = [&](int pixels_log2) {
      parts_.camera.Aim({}, pixels_log2 * Viewport::kOctave);
      std::vector<double> times;
      for (int frame = 0; frame < 101; ++frame) {
        parts_.camera.Pan({3 * std::cos(frame / 8.0), 3 * std::sin(frame / 8.0)});
        times.push_back(FrameMilliseconds());
      }
      std::ranges::sort(times);
      return times[times.size() / 2];
    };
    const auto show = [&](const std::string& rule, bool split) {
      parts_.workspace.Run("view.split", {{"on", split}});
      parts_.workspace.Run("run.choose_rule", {{"rule", rule}});
      parts_.workspace.Run("edit.select",
                           {{"x", -400}, {"y", -200}, {"width", 800}, {"height", 400}});
      parts_.workspace.Run("edit.random_fill", {{"every_state", true}});
      parts_.workspace.Run("edit.select_none");
      WaitUntil([&] { return !document_.runner().HasJobs(); });
      parts_.analyst.Cancel();
    };
    for (const auto& [title, rule, split] : {std::tuple("icons of JvN29", "JvN29", false),
                                             {"triangles", "B456/S34L", false},
                                             {"a split window", "Life", true}}) {
      for (const int pixels_log2 : {3, 4, 5}) {
        show("Life", false);
        const double plain = median_of_frames(pixels_log2);
        show(rule, split);
        const double time = median_of_frames(pixels_log2);
        std::cout << absl::StrFormat("| %s at %d:1 | %.1f ms | %.2f |\n", title, 1 << pixels_log2,
                                     time, time / plain);
      }
    }
  }

  void RunScript(const char* python, const std::filesystem::path& file) {
    settings_.Set("scripts/python", python);
    parts_.scripts.printed.Connect([](const QString& text) { std::cout << text.toStdString(); });
    parts_.scripts.failed.Connect([](const QString& why) { qFatal("%s", qPrintable(why)); });
    parts_.scripts.RunFile(file);
    WaitUntil([&] { return !parts_.scripts.running(); });
  }

 private:
  static Loader FromLibrary(std::string_view name) {
    return TextLoader(
        "text", std::string(std::ranges::find(LibraryFiles(), name, &LibraryFile::Name)->text));
  }

  static void WaitUntil(const std::function<bool()>& condition) {
    const Stopwatch waited;
    for (QApplication::processEvents(); !condition(); QApplication::processEvents()) {
      if (waited.Elapsed() > Seconds(60)) qFatal("the viewer never answered");
      QThread::usleep(200);
    }
  }

  static void PrintRow(const std::string& title, std::vector<double> times) {
    std::ranges::sort(times);
    std::cout << absl::StrFormat("| %s | %.1f ms | %.1f ms |\n", title, times[times.size() / 2],
                                 times[times.size() * 99 / 100]);
  }

  // Of the canvas.
  void Resize(QSize size) {
    WaitUntil([&] { return !document_.runner().HasJobs(); });
    WaitUntil([&] {
      window_.resize(window_.size() + size - parts_.canvas.size());
      QApplication::sync();
      return parts_.canvas.size() == size;
    });
  }

  void Load(const Loader& loader) {
    document_.Load("Opening", loader, {}, false, [this] { parts_.analyst.Cancel(); });
    WaitUntil([&] { return !document_.runner().HasJobs(); });
  }

  // A live cell in the thick of the pattern, so that the close views are not empty.
  Point CellNearMiddle() {
    const Rect bounds = document_.snapshot().Bounds().value();
    const Point middle = MiddleCell(bounds);
    Point found;
    Universe::Create()
        ->Crop(document_.snapshot(), {middle.x, middle.y, bounds.width, bounds.height})
        ->ForEachCell([&](const Point& cell) {
          found = cell;
          return false;
        });
    return found;
  }

  void Hover(const Point& cell) {
    const Pixel pixel = parts_.camera.view().MiddleOf(cell);
    const QPointF place(pixel.x, pixel.y);
    QMouseEvent event(QEvent::MouseMove, place, place, Qt::NoButton, {}, {});
    QApplication::sendEvent(&parts_.canvas, &event);
  }

  // Until the X server has the pixels.
  double FrameMilliseconds() {
    const Stopwatch stopwatch;
    parts_.canvas.repaint();
    QCursor::pos();  // The server answers this only after it has done all that came before.
    return stopwatch.Elapsed().count() * 1000;
  }

  QTemporaryDir folder_;
  Settings settings_{folder_.filePath("settings.ini")};
  MainWindow window_{settings_, Universe::Create().value(), folder_.path()};
  WindowParts& parts_ = window_.parts();
  Document& document_ = parts_.document;
};

}  // namespace
}  // namespace lifescope::viewer

int main(int argc, char** argv) {
  const lifescope::viewer::Application application(argc, argv);
  if (argc != 2 && argc != 4) return 2;
  lifescope::viewer::Bench bench;
  if (argc == 4) {
    bench.RunScript(argv[2], argv[3]);
  } else if (std::string_view(argv[1]) == "--looks") {
    bench.TimeLooks();
  } else {
    std::string_view(argv[1]) == "--building" ? bench.TimeBuilding() : bench.TimeFrames(argv[1]);
  }
}
