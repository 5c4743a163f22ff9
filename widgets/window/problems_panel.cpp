#include "widgets/window/problems_panel.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/document/document.hpp"

#include <QListWidget>

#include <algorithm>

namespace rigwright {
namespace {

QIcon iconOf(Severity severity)
{
    return severity == Severity::Error ? icon("error", errorColour()) : icon("warning", warningColour());
}

} // namespace

ProblemsPanel::ProblemsPanel(Document& document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_list(new QListWidget),
      m_toggle(makeAction(this, {"problems", tr("&Problems"), {}, Qt::Key_F8}, [] {})),
      m_clearNotes(makeAction(
          this, {"clearNotes", tr("Clear Notes"), {}, {}, tr("Dismiss what opening and exporting had to say.")},
          [this] { m_document.clearNotes(); }))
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
    layout->addLayout(row(
        {plainLabel(tr("Problems")), nullptr, toolButton(m_clearNotes, Qt::ToolButtonTextOnly), toolButton(close)}, 4));
    layout->addWidget(m_list);
    hide();

    connect(m_toggle, &QAction::toggled, this, &QWidget::setVisible);
    connect(&document, &Document::problemsChanged, this, &ProblemsPanel::refill);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(m_list, signal, this, [this](const QListWidgetItem* item) {
            if (const int place = m_list->row(item); place < std::ssize(m_listed))
                select(m_listed[place]);
        });
    refill();
}

void ProblemsPanel::refill()
{
    m_listed = m_document.problems();
    std::ranges::copy(m_document.notes(), std::back_inserter(m_listed));
    std::ranges::stable_sort(m_listed, {}, &Diagnostic::severity);
    m_list->clear();
    for (const Diagnostic& problem : m_listed)
        new QListWidgetItem(iconOf(problem.severity), sentence(problem), m_list);
    if (m_listed.empty())
        new QListWidgetItem(icon("check", successColour()), tr("Nothing stands in the way of an export."), m_list);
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

void ProblemsPanel::select(const Diagnostic& problem)
{
    if (problem.node)
        m_document.selectNodes({*problem.node});
    else if (problem.bone)
        m_document.selectBones({*problem.bone});
}

} // namespace rigwright
