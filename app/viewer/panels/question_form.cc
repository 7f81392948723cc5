#include "viewer/panels/question_form.h"

#include <QRadioButton>

#include "base/geometry.h"
#include "lifescope/formats.h"
#include "lifescope/library.h"
#include "viewer/widgets/symmetry_box.h"

namespace lifescope::viewer {
namespace {

struct Search {
  const char* title;
  const char* hint;
};

constexpr std::array<Search, 6> kSearches = {{
    {"A parent of it",
     "Finds cells within the margin that become just these. A free cell may end up either way."},
    {"A still life that has it", "Fills in the free cells so that nothing changes."},
    {"An oscillator or a ship in it",
     "Fills in the free cells so that they come back after just that period, and never leave the "
     "box."},
    {"Catalysts for it", "Places still lifes that change what these cells do, and recover."},
    {"Gliders that make it", "Collides gliders, and lists the ways that leave just these cells."},
    {"Gliders that change it",
     "Sends gliders at these cells, to leave another pattern or nothing."},
}};

void Describe(QWidget& widget, const char* name, const QString& help) {
  widget.setObjectName(name);
  widget.setAccessibleName(help);
  widget.setToolTip(help);
}

// A name in the library, an apgcode or RLE.
absl::StatusOr<Snapshot> TypedPattern(Universe& universe, const QString& typed) {
  const std::string text = typed.trimmed().toStdString();
  const LibraryFile* file = LibraryFileNamed(text);
  if (file == nullptr && !LooksLikeApgcode(text) && !typed.contains('!')) {
    return absl::InvalidArgumentError("the library has no " + Quoted(text) +
                                      ". Give a name, an apgcode or RLE");
  }
  ASSIGN_OR_RETURN(const LoadedPattern loaded,
                   ParsePattern(universe, file != nullptr ? file->text : text, "the pattern"));
  return loaded.snapshot;
}

}  // namespace

QuestionForm::QuestionForm(WindowParts& parts)
    : parts_(parts),
      sketch_(new SketchPad(parts.theme)),
      generations_(NewNumber("generations", "How many generations earlier", 1, 99, 1)),
      parent_margin_(
          NewNumber("parent_margin", "How far it may reach past the selection", 0, 99, 2)),
      stable_margin_(
          NewNumber("stable_margin", "How far it may reach past the selection", 0, 99, 4)),
      period_(NewNumber("period", "Exactly this period", 1, 999, 2)),
      move_x_(NewNumber("move_x", "Cells to the right in each period", -99, 99, 0)),
      move_y_(NewNumber("move_y", "Cells down in each period", -99, 99, 0)),
      symmetry_(new SymmetryBox("C1", {}, /*with_strips=*/false)),
      count_(NewNumber("count", "The most catalysts", 1, CatalystSearch::kMostParts, 2)),
      gliders_(NewNumber("gliders", "The most gliders", 1, SynthesisSearch::kMostGliders, 3)) {
  column_->setContentsMargins(0, 0, 0, 0);
  for (const Search& search : kSearches) kind_->addItem(search.title);
  kind_->setCurrentIndex(std::clamp(parts.settings.Get("search/kind").toInt(), 0, int{kChange}));
  Describe(*kind_, "search_kind", "What to find for the selection, or for the whole pattern");
  Describe(*fewest_, "fewest", "Go on until no answer has fewer cells");
  Describe(*catalysts_, "catalysts", "Names in the library, apgcodes or RLE, with commas between");
  Describe(*symmetric_, "symmetric",
           "Keep the pattern's symmetry. A part and its images count as one.");
  Describe(*target_, "target", "What to leave: a name in the library, an apgcode or RLE");
  catalysts_->setPlaceholderText("The common catalysts");
  target_->setPlaceholderText("Nothing");
  for (QWidget* field : std::initializer_list<QWidget*>{kind_, symmetry_, fewest_, symmetric_})
    field->setFocusPolicy(Qt::TabFocus);

  column_->addWidget(kind_);
  AddRow({kParent}, {{"Generations", generations_}, {"Margin", parent_margin_}});
  AddRow({kStable}, {{"Margin", stable_margin_}});
  AddRow({kPeriodic}, {{"Period", period_}, {"Symmetry", symmetry_}});
  AddRow({kPeriodic}, {{"Moves right", move_x_}, {"and down", move_y_}});
  column_->addWidget(sketch_);
  AddBrushes();
  too_large_->setObjectName("too_large");
  too_large_->setText(
      QString("To paint cells, keep the box within %1 a side.").arg(SketchPad::kWidest));
  column_->addWidget(too_large_);
  AddRow({kParent, kStable, kPeriodic}, {{"", fewest_}});
  AddRow({kCatalysts}, {{"Parts", catalysts_}});
  AddRow({kCatalysts}, {{"Up to", count_}, {"", symmetric_}});
  AddRow({kChange}, {{"Into", target_}});
  AddRow({kMake, kChange}, {{"Gliders", gliders_}});

  connect(kind_, &QComboBox::currentIndexChanged, this, [this] {
    parts_.settings.Set("search/kind", kind_->currentIndex());
    Refresh();
  });
  for (const QLineEdit* field : findChildren<QLineEdit*>())
    connect(field, &QLineEdit::returnPressed, this, [this] { entered(); });
  for (const QSpinBox* margin : {parent_margin_, stable_margin_})
    connect(margin, &QSpinBox::valueChanged, this, &QuestionForm::Refresh);
  On(parts.document.selection_changed, this, &QuestionForm::Refresh);
  On(parts.document.frame_changed, this, [this](const Frame&) { Refresh(); });
}

QSpinBox* QuestionForm::NewNumber(const char* name, const QString& help, int least, int most,
                                  int value) {
  auto* number = new QSpinBox(this);
  Describe(*number, name, help);
  number->setRange(least, most);
  number->setValue(value);
  return number;
}

void QuestionForm::AddRow(std::initializer_list<Kind> kinds,
                          std::initializer_list<std::pair<const char*, QWidget*>> fields) {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins(0, 0, 0, 0);
  for (const auto& [label, field] : fields) {
    if (*label != '\0') layout->addWidget(PlainLabel(label));
    layout->addWidget(field, 1);
  }
  column_->addWidget(row);
  rows_.emplace_back(row, kinds);
}

void QuestionForm::AddBrushes() {
  using enum SketchPad::Paint;
  auto* layout = new QHBoxLayout(brushes_);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(PlainLabel("Paint"));
  for (const auto& [title, paint] : {std::pair("On", kOn), {"Off", kOff}, {"Free", kFree}}) {
    auto* brush = new QRadioButton(title);
    brush->setToolTip("Drag in the box to paint. The right button takes paint off.");
    brush->setFocusPolicy(Qt::TabFocus);
    brush->setChecked(paint == kOn);
    connect(brush, &QRadioButton::toggled, this,
            [this, paint = paint] { sketch_->SetBrush(paint); });
    layout->addWidget(brush, 1);
  }
  column_->addWidget(brushes_);
}

Rect QuestionForm::Region() const {
  return RegionOf(parts_.document.selection(), parts_.document.snapshot());
}

Rect QuestionForm::BoxOfPuzzle() const {
  if (kind() == kPeriodic) return Region();
  return Grown(Region(), (kind() == kParent ? parent_margin_ : stable_margin_)->value());
}

bool QuestionForm::IsReady() const { return Region().width > 0; }

QString QuestionForm::Purpose() const {
  if (IsReady()) return kSearches[kind()].hint;
  return kind() == kPeriodic ? "Select the box to search in (F4)."
                             : "Draw or select the cells to ask about.";
}

void QuestionForm::Refresh() {
  if (!isVisible()) return;
  for (const auto& [row, kinds] : rows_) row->setVisible(std::ranges::count(kinds, kind()) != 0);
  const bool is_puzzle = kind() <= kPeriodic;
  if (is_puzzle) {
    sketch_->Show(parts_.document.snapshot(), Region(), BoxOfPuzzle(),
                  kind() == kParent ? SketchPad::Paint::kOff : SketchPad::Paint::kFree);
  }
  sketch_->setVisible(is_puzzle && sketch_->IsUsable());
  brushes_->setVisible(is_puzzle && sketch_->IsUsable());
  too_large_->setVisible(is_puzzle && IsReady() && !sketch_->IsUsable());
  changed();
}

Asker::Poser QuestionForm::PosePuzzle() const {
  using enum SketchPad::Paint;
  Puzzle blank{.kind = static_cast<Puzzle::Kind>(kind()),
               .box = BoxOfPuzzle(),
               .generations = kind() == kParent ? generations_->value() : 1,
               .fewest_cells = fewest_->isChecked()};
  if (kind() == kPeriodic) {
    blank.generations = period_->value();
    blank.move = {move_x_->value(), move_y_->value()};
    blank.symmetry = symmetry_->currentText().toStdString();
  }
  return [blank, on = sketch_->Painted(kOn), off = sketch_->Painted(kOff),
          free = sketch_->Painted(kFree)](Universe& universe,
                                          const Snapshot& cells) -> absl::StatusOr<Question> {
    Puzzle puzzle = blank;
    ASSIGN_OR_RETURN(puzzle.pattern, universe.PaintCells(cells, on, 1));
    ASSIGN_OR_RETURN(puzzle.pattern, universe.PaintCells(puzzle.pattern, off, 0));
    ASSIGN_OR_RETURN(puzzle.pattern, universe.PaintCells(puzzle.pattern, free, 0));
    ASSIGN_OR_RETURN(puzzle.off, universe.PaintCells({}, off, 1));
    ASSIGN_OR_RETURN(puzzle.free, universe.PaintCells({}, free, 1));
    return puzzle;
  };
}

Asker::Poser QuestionForm::Pose() const {
  if (kind() <= kPeriodic) return PosePuzzle();
  if (kind() == kCatalysts) {
    return [names = catalysts_->text().split(',', Qt::SkipEmptyParts), count = count_->value(),
            symmetric = symmetric_->isChecked()](
               Universe& universe, const Snapshot& cells) -> absl::StatusOr<Question> {
      CatalystSearch search{cells, {}, count, symmetric};
      for (const QString& name : names) {
        if (name.trimmed().isEmpty()) continue;
        ASSIGN_OR_RETURN(search.parts.emplace_back(), TypedPattern(universe, name));
      }
      return search;
    };
  }
  return [makes = kind() == kMake, target = target_->text().trimmed(), gliders = gliders_->value()](
             Universe& universe, const Snapshot& cells) -> absl::StatusOr<Question> {
    if (makes) return SynthesisSearch{cells, {}, gliders};
    Snapshot product;
    if (!target.isEmpty() && target.compare("nothing", Qt::CaseInsensitive) != 0) {
      ASSIGN_OR_RETURN(product, TypedPattern(universe, target));
    }
    return SynthesisSearch{product, cells, gliders};
  };
}

}  // namespace lifescope::viewer
