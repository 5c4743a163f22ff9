#include "widgets/body/properties_dialog.hpp"

#include "widgets/body/bone_table.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/document/document.hpp"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QShortcut>

namespace rigwright {

PropertiesDialog::PropertiesDialog(Document& document, Contents contents, QWidget* parent)
    : QDialog(parent),
      m_document(document),
      m_layer(contents.layer),
      m_summary(std::move(contents.summary)),
      m_applied(document.snapshot()),
      m_appliedStep(document.undoStack().index()),
      m_status(plainLabel()),
      m_refusal(hintLabel())
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("%1: %2").arg(contents.title, document.title()));
    m_status->setObjectName("tableSummary");
    m_refusal->setObjectName("tableMessage");

    auto* table = new BoneTable(document, std::move(contents.columns));
    QAction* copy = makeAction(this, {"copyCells", tr("Copy")}, [table] { table->copy(); });
    QAction* paste = makeAction(this, {"pasteCells", tr("Paste")}, [table] { table->paste(); });
    table->setContextMenuPolicy(Qt::ActionsContextMenu);
    table->addActions({copy, paste, makeSeparator(this)});
    table->addActions(contents.actions);

    auto* hide = new QPushButton(contents.hideText);
    hide->setObjectName("hideSwitchedOff");
    hide->setCheckable(true);
    connect(hide, &QPushButton::toggled, table, &BoneTable::hideSwitchedOff);
    QHBoxLayout* bar = row({hide, nullptr});
    for (QAction* action : contents.actions)
        bar->addWidget(pushButton(action, action->iconText()));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Apply | QDialogButtonBox::Cancel);
    m_apply = buttons->button(QDialogButtonBox::Apply);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &PropertiesDialog::reject);
    connect(m_apply, &QPushButton::clicked, this, &PropertiesDialog::apply);
    // Cancel must not take back what has been saved, nor do again what has been undone.
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, [this](bool clean) {
        if (clean)
            apply();
    });
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, [this](int step) {
        if (step < m_appliedStep)
            apply();
    });
    QHBoxLayout* foot = row({m_status, m_refusal, buttons});
    foot->setSpacing(12);
    foot->setStretch(1, 1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addLayout(bar);
    layout->addWidget(table, 1);
    layout->addLayout(foot);

    // The window's own shortcuts do not reach a dialog.
    new QShortcut(QKeySequence::Undo, this, &document.undoStack(), &QUndoStack::undo);
    new QShortcut(QKeySequence::Redo, this, &document.undoStack(), &QUndoStack::redo);
    connect(&document, &Document::changed, this, &PropertiesDialog::followDocument);
    connect(&document, &Document::message, this, &PropertiesDialog::showStatus);
    connect(&document.undoStack(), &QUndoStack::indexChanged, m_refusal, &QLabel::clear);
    followDocument();
    table->setFocus();

    // Along the foot of the window, where it hides least of the character.
    const QRect window = parent->window()->geometry();
    const int width = std::max(table->horizontalHeader()->length() + 36, minimumSizeHint().width());
    resize(std::min(width, window.width() - 8), std::max(window.height() * 36 / 100, 240));
    move(window.left() + 4, window.bottom() - height() - 28);
}

Character PropertiesDialog::withoutEdits() const
{
    Character character = m_document.character();
    for (const BoneIndex bone : character.skeleton.indices()) {
        if (m_layer == BodyLayer::Display)
            character.boneSettings[bone].display = m_applied->boneSettings[bone].display;
        else
            character.boneSettings[bone].physics = m_applied->boneSettings[bone].physics;
    }
    return character;
}

void PropertiesDialog::apply()
{
    m_applied = m_document.snapshot();
    m_appliedStep = m_document.undoStack().index();
    followDocument();
}

void PropertiesDialog::reject()
{
    m_document.edit(tr("Cancel Properties"), [this](Character& character) {
        character = withoutEdits();
        return Status();
    });
    QDialog::reject();
}

void PropertiesDialog::followDocument()
{
    // What was set on another skeleton would no longer fit, so a reload counts as Apply.
    if (m_document.character().skeleton != m_applied->skeleton)
        m_applied = m_document.snapshot();
    m_status->setText(m_summary());
    m_apply->setEnabled(withoutEdits().boneSettings != m_document.character().boneSettings);
}

void PropertiesDialog::showStatus(const QString& text, bool refusal)
{
    m_refusal->setStyleSheet(refusal ? "color: " + errorColour().name() : QString());
    m_refusal->setText(text);
}

} // namespace rigwright
