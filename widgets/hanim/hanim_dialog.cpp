#include "widgets/hanim/hanim_dialog.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/document.hpp"
#include "widgets/hanim/joint_name_list.hpp"

#include <QDialog>
#include <QDialogButtonBox>

namespace rigwright {
namespace {

/// It edits a copy of the character, so Cancel leaves the document as it was.
class HanimDialog : public QDialog {
public:
    HanimDialog(Document& document, QWidget* parent)
        : QDialog(parent), m_document(document), m_draft(document.character())
    {
        setObjectName("hanimDialog");
        setWindowTitle(tr("Export H-Anim"));
        m_summary->setObjectName("hanimSummary");
        m_reset->setObjectName("hanimResetNames");
        m_reset->setAutoDefault(false);
        m_apply->setObjectName("hanimApply");
        m_export->setObjectName("hanimExport");

        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->addButton(m_apply, QDialogButtonBox::ApplyRole);
        buttons->addButton(m_export, QDialogButtonBox::AcceptRole);
        m_export->setDefault(true);

        auto* layout = new QVBoxLayout(this);
        layout->addLayout(makeOptions());
        layout->addLayout(row({headingLabel(tr("Joint names")), nullptr, m_reset}));
        layout->addWidget(m_names, 1);
        layout->addWidget(m_summary);
        layout->addWidget(buttons);
        resize(720, 640);

        connect(m_reset, &QPushButton::clicked, this, [this] {
            m_draft.hanim.edit().names.clear();
            refresh();
        });
        connect(m_apply, &QPushButton::clicked, this, &HanimDialog::apply);
        connect(buttons, &QDialogButtonBox::accepted, this, [this] {
            apply();
            accept();
        });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        refresh();
    }

private:
    Form* makeOptions()
    {
        const HanimSettings& settings = *m_draft.hanim;
        m_version->addItems({tr("X3D 4.0, with HAnim 2"), tr("X3D 3.3, with the older names of H-Anim 1")});
        m_version->setCurrentIndex(static_cast<int>(settings.version));
        m_version->setToolTip(tr("Version 3.3 is for older players. It holds no blend shapes and no HAnimMotion."));
        m_level->addItems({tr("The one that fits, keeping every joint"), tr("0: the root alone"),
                           tr("1: limbs and head, 18 joints"), tr("2: with fingers and collars, 71 joints"),
                           tr("3: with every vertebra and the face, 94 joints"),
                           tr("4: with every bone of the hands and feet, 146 joints")});
        m_level->setCurrentIndex(settings.level ? static_cast<int>(*settings.level) + 1 : 0);
        m_motion->addItems({tr("Interpolators, which every player knows"), tr("HAnimMotion, as rows of angles")});
        m_motion->setCurrentIndex(static_cast<int>(settings.motion));
        m_motion->setToolTip(tr("How the behaviours, or else the clips, are written."));
        m_keyError->setSpecialValueText(tr("None: keep every key"));
        m_keyError->setValue(settings.keyErrorMillimetres);

        for (QComboBox* box : {m_version, m_level, m_motion})
            connect(box, &QComboBox::currentIndexChanged, this, &HanimDialog::takeOptions);
        connect(m_keyError, &QDoubleSpinBox::valueChanged, this, &HanimDialog::takeOptions);

        auto* options = new Form;
        options->setContentsMargins(0, 0, 0, 6);
        options->addRow(tr("&Version"), m_version);
        options->addRow(tr("&Level of articulation"), m_level);
        options->addRow(tr("&Motion"), m_motion);
        options->addRow(tr("&Key reduction"), m_keyError);
        return options;
    }

    void takeOptions()
    {
        HanimSettings& settings = m_draft.hanim.edit();
        settings.version = static_cast<X3dVersion>(m_version->currentIndex());
        settings.level.reset();
        if (m_level->currentIndex() > 0)
            settings.level = static_cast<ArticulationLevel>(m_level->currentIndex() - 1);
        settings.motion = static_cast<HanimMotionKind>(m_motion->currentIndex());
        settings.keyErrorMillimetres = m_keyError->value();
        refresh();
    }

    void apply()
    {
        m_keyError->interpretText();
        m_document.edit(tr("H-Anim Settings"), [&](Character& character) {
            character.hanim = m_draft.hanim;
            return checkHanimSettings(character);
        });
        refresh();
    }

    QString describeFigure(const hanim::Figure& figure) const
    {
        if (!figure.level)
            return tr("This is not a humanoid, so its %1 joints keep their own names and claim no level. To write it "
                      "as "
                      "one, give its bones standard names.")
                .arg(figure.joints.size());
        const auto count = [&](auto holds) { return QString::number(std::ranges::count_if(figure.joints, holds)); };
        if (m_draft.hanim->level)
            return tr("%1 of this level's %2 joints have a bone, and the rest stay still. A dropped bone's motion is "
                      "folded into the next joint.")
                .arg(count([](const hanim::Joint& joint) { return joint.bone.has_value(); }))
                .arg(figure.joints.size());
        return tr("Level %1 fits: %2 of the %3 joints have standard names.")
            .arg(toQt(nameOf(*figure.level)),
                 count([](const hanim::Joint& joint) { return joint.standard.has_value(); }))
            .arg(figure.joints.size());
    }

    static void enable(QWidget* control, bool enabled, const QString& tip, const QString& reason)
    {
        control->setEnabled(enabled);
        control->setToolTip(enabled ? tip : reason);
    }

    void refresh()
    {
        const HanimSettings& settings = *m_draft.hanim;
        const hanim::Figure figure = hanim::makeFigure(m_draft);
        const Status possible = checkHanimOptions(settings);
        m_names->showNames(m_draft, figure);
        m_summary->setText(possible ? describeFigure(figure) : sentence(possible.error()));

        enable(m_level, figure.level || settings.level,
               tr("A fixed level writes exactly the standard's joints of that level."),
               tr("Only a humanoid has a level."));
        enable(m_keyError, settings.motion == HanimMotionKind::Interpolators,
               tr("Leaves out keys, as long as no joint strays further than this, in millimetres."),
               tr("HAnimMotion holds every frame."));
        enable(m_reset, !settings.names.empty(), tr("Takes every name from the mapping again."),
               tr("Every name is from the mapping already."));
        enable(m_export, possible.has_value(), tr("Keeps these settings, and asks where to write the file."),
               m_summary->text());
        enable(m_apply, possible && settings != *m_document.character().hanim,
               tr("Keeps these settings in the project, without exporting."),
               possible ? tr("Nothing has changed.") : m_summary->text());
    }

    Document& m_document;
    Character m_draft;
    QComboBox* m_version = comboBox("hanimVersion");
    QComboBox* m_level = comboBox("hanimLevel");
    QComboBox* m_motion = comboBox("hanimMotion");
    QDoubleSpinBox* m_keyError =
        numberBox({"hanimKeyError", 0, HanimSettings::largestKeyErrorMillimetres, 2, 0.5, tr(" mm")});
    JointNameList* m_names = new JointNameList([this](BoneIndex bone, std::optional<hanim::StandardJoint> joint) {
        hanim::setJointName(m_draft, bone, joint);
        refresh();
    });
    QLabel* m_summary = hintLabel();
    QPushButton* m_reset = new QPushButton(tr("&Reset Names"));
    QPushButton* m_apply = new QPushButton(tr("&Apply"));
    QPushButton* m_export = new QPushButton(tr("&Export…"));
};

} // namespace

bool chooseHanimSettings(Document& document, QWidget* parent)
{
    return HanimDialog(document, parent).exec() == QDialog::Accepted;
}

} // namespace rigwright
