#include "widgets/window/problems_panel.hpp"

#include "core/project/fixes.hpp"
#include "core/sketch/figure.hpp"
#include "core/sketch/sketch.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/document/background_edit.hpp"
#include "widgets/window/export_check.hpp"

#include <QListWidget>

#include <algorithm>

namespace rigwright {
namespace {

QIcon iconOf(Severity severity)
{
    return severity == Severity::Error ? icon("error", errorColour()) : icon("warning", warningColour());
}

} // namespace

ProblemsPanel::ProblemsPanel(Document& document, Tasks& tasks, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_tasks(tasks),
      m_list(new QListWidget),
      m_toggle(makeAction(this, {"problems", tr("&Problems"), {}, Qt::Key_F8}, [] {})),
      m_clearNotes(makeAction(
          this, {"clearNotes", tr("Clear Notes"), {}, {}, tr("Dismiss what opening and exporting had to say.")},
          [this] { m_document.clearNotes(); })),
      m_fix(makeAction(this, {"fixProblem", tr("Fix Selected"), {}, {}, tr("Select a problem that names a fix first.")},
                       [this] { fixCurrent(); })),
      m_fixAll(makeAction(this,
                          {"fixAllProblems",
                           tr("Fix All"),
                           {},
                           {},
                           tr("Apply every fix, but leave doubtful limbs for you to look at.")},
                          [this] { fixAllInBackground(m_document, m_tasks); }))
{
    m_list->setObjectName("problemList");
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setWordWrap(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_toggle->setCheckable(true);
    m_toggle->setIconVisibleInMenu(false);
    QAction* close =
        makeAction(this, {"closeProblems", tr("Hide Problems"), "close"}, [this] { m_toggle->setChecked(false); });

    QVBoxLayout* layout = column(this);
    layout->addLayout(row({plainLabel(tr("Problems")), nullptr, toolButton(m_fix, Qt::ToolButtonTextOnly),
                           toolButton(m_fixAll, Qt::ToolButtonTextOnly),
                           toolButton(m_clearNotes, Qt::ToolButtonTextOnly), toolButton(close)},
                          4));
    layout->addWidget(m_list);
    hide();

    connect(m_toggle, &QAction::toggled, this, &QWidget::setVisible);
    connect(&document, &Document::problemsChanged, this, &ProblemsPanel::refill);
    connect(m_list, &QListWidget::currentRowChanged, this, &ProblemsPanel::updateFixes);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(m_list, signal, this, [this](const QListWidgetItem* item) {
            if (const int place = m_list->row(item); place < std::ssize(m_listed))
                select(m_listed[place]);
        });
    refill();
}

void ProblemsPanel::refill()
{
    // A blank sheet is no mistake, though it cannot be exported.
    const bool blank = isSketched(m_document.character()) && m_document.character().sketch->strokes.empty();
    m_listed = blank ? Diagnostics() : m_document.problems();
    std::ranges::copy(m_document.notes(), std::back_inserter(m_listed));
    std::ranges::stable_sort(m_listed, {}, &Diagnostic::severity);
    m_list->clear();
    m_findings = findPitfalls(m_document.character());
    for (const Diagnostic& problem : m_listed) {
        const auto finding = std::ranges::find(m_findings, problem, &Finding::problem);
        new QListWidgetItem(iconOf(problem.severity),
                            finding == m_findings.end() ? sentence(problem) : sentenceWithFix(*finding), m_list);
    }
    updateFixes();
    if (m_listed.empty())
        new QListWidgetItem(
            icon("check", successColour()),
            blank ? tr("Draw a spine to make the figure.") : tr("Nothing stands in the way of an export."), m_list);
    if (!hasErrors(m_listed))
        m_list->scrollToBottom(); // Where the newest notes are.
    m_clearNotes->setEnabled(!m_document.notes().empty());

    const auto errors = std::ranges::count(m_listed, Severity::Error, &Diagnostic::severity);
    const auto warnings = std::ssize(m_listed) - errors;
    QStringList counts;
    if (errors > 0)
        counts << (errors == 1 ? tr("1 error") : tr("%1 errors").arg(errors));
    if (warnings > 0)
        counts << (warnings == 1 ? tr("1 warning") : tr("%1 warnings").arg(warnings));
    m_toggle->setIconText(counts.isEmpty() ? tr("No problems") : counts.join(", "));
    m_toggle->setIcon(m_listed.empty() ? icon("check", successColour()) : iconOf(m_listed.front().severity));
}

const Finding* ProblemsPanel::currentFinding() const
{
    const int place = m_list->currentRow();
    if (place < 0 || place >= std::ssize(m_listed))
        return nullptr;
    const auto finding = std::ranges::find(m_findings, m_listed[place], &Finding::problem);
    return finding == m_findings.end() || finding->fix.empty() ? nullptr : &*finding;
}

void ProblemsPanel::updateFixes()
{
    m_fix->setEnabled(currentFinding() != nullptr);
    m_fixAll->setEnabled(std::ranges::any_of(m_findings, isFixedUnasked));
}

void ProblemsPanel::fixCurrent()
{
    // It is looked for afresh, as an edit made while this waits may renumber bones.
    editInBackground(m_document, m_tasks, tr("Fix Problem"), [chosen = *currentFinding()](Character& character) {
        for (const Finding& finding : findPitfalls(character))
            if (isSameFault(finding, chosen))
                return applyFix(character, finding);
        return Status();
    });
}

void ProblemsPanel::select(const Diagnostic& problem)
{
    if (problem.node)
        m_document.selectNodes({*problem.node});
    else if (problem.bone)
        m_document.selectBones({*problem.bone});
}

} // namespace rigwright
