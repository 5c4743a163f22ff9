#include "widgets/window/reload_dialog.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/theme.hpp"

#include <QButtonGroup>
#include <QDialogButtonBox>
#include <QListWidget>
#include <QRadioButton>

namespace rigwright {

ReloadDialog::ReloadDialog(const Character& mapped, const Character& fresh, QWidget* parent)
    : QDialog(parent),
      m_reports{compareSkeletons(mapped, fresh, BoneMatch::ByName), compareSkeletons(mapped, fresh, BoneMatch::ById)},
      m_choices(new QButtonGroup(this)),
      m_summary(plainLabel()),
      m_details(new QListWidget),
      m_accept(new QPushButton)
{
    setWindowTitle(tr("Reload Skeleton"));
    auto* layout = new QVBoxLayout(this);
    QLabel* opening =
        plainLabel(tr("%1 has %2 bones; this character has %3.")
                       .arg(fromPath(fresh.source.file.filename()), QString::number(fresh.skeleton.size()),
                            QString::number(mapped.skeleton.size())));
    layout->addWidget(opening);
    const std::array titles{tr("Keep the mapping, matching bones by &name"),
                            tr("Keep the mapping, matching bones by &id"), tr("Start afresh with a new &mapping")};
    for (int id = 0; const QString& title : titles) {
        auto* button = new QRadioButton(title);
        m_choices->addButton(button, id++);
        layout->addWidget(button);
    }
    m_choices->button(0)->setChecked(true);
    m_summary->setWordWrap(true);
    m_details->setWordWrap(true);
    m_details->setSelectionMode(QAbstractItemView::NoSelection);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_accept, QDialogButtonBox::AcceptRole);
    m_accept->setDefault(true);
    layout->addSpacing(6);
    layout->addWidget(m_summary);
    layout->addWidget(m_details, 1);
    layout->addWidget(buttons);
    resize(480, 380);

    connect(m_choices, &QButtonGroup::idToggled, this, &ReloadDialog::showReport);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showReport();
}

std::optional<BoneMatch> ReloadDialog::choice() const
{
    const int id = m_choices->checkedId();
    return id < std::ssize(m_reports) ? std::optional(static_cast<BoneMatch>(id)) : std::nullopt;
}

void ReloadDialog::showReport()
{
    m_details->clear();
    m_accept->setText(tr("Reload"));
    const auto match = choice();
    if (!match) {
        m_summary->setText(
            tr("The new skeleton is mapped automatically. Your mapping and per-bone settings are dropped."));
        return;
    }
    const ReloadReport& report = m_reports[toSize(*match)];
    QStringList doubts;
    if (!report.missingBones.empty())
        doubts << tr("Bones missing from the new skeleton: %1.").arg(report.missingBones.size());
    if (report.hierarchiesDiffer)
        doubts << tr("The hierarchies differ, so check the mapping afterwards.");
    for (const std::string& name : report.missingBones)
        new QListWidgetItem(iconOf({}), tr("%1 is missing").arg(toQt(name)), m_details);
    for (const Diagnostic& loss : report.losses)
        new QListWidgetItem(icon("warning", warningColour()), sentence(loss), m_details);
    if (!doubts.isEmpty())
        m_accept->setText(tr("Reload Anyway"));
    m_summary->setText(doubts.isEmpty() ? tr("Every bone has a match. The mapping and all per-bone settings are kept.")
                                        : doubts.join(' '));
}

} // namespace rigwright
