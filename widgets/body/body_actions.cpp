#include "widgets/body/body_actions.hpp"

#include "core/base/paths.hpp"
#include "core/body/default_physics.hpp"
#include "core/body/joint_limits.hpp"
#include "core/formats/common/extensions.hpp"
#include "core/io/open_character.hpp"
#include "core/project/reload.hpp"
#include "widgets/body/body_columns.hpp"
#include "widgets/body/load_physics_dialog.hpp"
#include "widgets/body/properties_dialog.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/document.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/document/tasks.hpp"
#include "widgets/viewport/viewport.hpp"
#include "widgets/window/file_dialogs.hpp"

#include <QEvent>
#include <QKeyEvent>
#include <QTimer>

namespace rigwright {
namespace {

ActionSpec mirrorSpec(const QString& name, const QString& text)
{
    return {name, text, "mirror", {}, BodyActions::tr("Copy left to right: the selected bones, or else all of them.")};
}

} // namespace

BodyActions::BodyActions(const PageContext& context, QWidget* page)
    : QObject(page),
      displayTable(makeAction(this, {"displayProperties", tr("&Display Properties…")},
                              [this] { showTable(BodyLayer::Display); })),
      autoCompute(makeAction(this,
                             {"autoComputeShapes",
                              tr("&Auto Compute Display Shapes"),
                              "auto-map",
                              {},
                              tr("Fit a box to the skin of the selected bones, or else of all of them.")},
                             [this] { withGeometry([this] { fitDisplayShapes(); }); })),
      mirrorDisplay(makeAction(this, mirrorSpec("mirrorDisplay", tr("Mirror Display Shapes")),
                               [this] { mirror(BodyLayer::Display); })),
      physicsTable(makeAction(this, {"physicsProperties", tr("&Physics Properties…")},
                              [this] { showTable(BodyLayer::Physics); })),
      load(makeAction(this,
                      {"loadPhysics", tr("&Load Physics…"), "open", {}, tr("Copy from another .gcha or project.")},
                      [this] { loadPhysics(); })),
      resetLimits(makeAction(
          this,
          {"resetJointLimits", tr("Reset &Joint Limits"), {}, {}, tr("Derive them from the IK planes. Shapes stay.")},
          [this] {
              m_context.document.edit(tr("Reset Joint Limits"), [this](Character& character) {
                  resetJointLimits(character, m_context.stage.bodyFit());
                  return Status();
              });
          })),
      limitsFromClips(makeAction(
          this,
          {"limitsFromClips", tr("Limits from &Clips"), {}, {}, tr("Set each joint's limits to its range of motion.")},
          [this] { takeLimitsFromClips(); })),
      resetAll(makeAction(this,
                          {"resetPhysics",
                           tr("Reset All Physics"),
                           {},
                           {},
                           tr("Size the shapes, derive the limits, and switch off effectors and controls.")},
                          [this] {
                              m_context.document.edit(tr("Reset All Physics"), [](Character& character) {
                                  resetPhysics(character);
                                  return Status();
                              });
                          })),
      mirrorPhysics(
          makeAction(this, mirrorSpec("mirrorPhysics", tr("Mirror Physics")), [this] { mirror(BodyLayer::Physics); })),
      m_context(context),
      m_page(page)
{
    // What their buttons say, where the table or the panel makes the rest plain.
    autoCompute->setIconText(tr("Auto Compute"));
    load->setIconText(tr("Load…"));
    resetAll->setIconText(tr("Reset All"));
    for (QAction* action : {mirrorDisplay, mirrorPhysics})
        action->setIconText(tr("Mirror Left to Right"));
    const auto enable = [this] { limitsFromClips->setEnabled(!m_context.document.character().clips.empty()); };
    connect(&context.document, &Document::changed, this, enable);
    enable();
}

double BodyActions::kilograms() const
{
    const Character& character = m_context.document.character();
    return totalMass(character, physicsOf(character, m_context.stage.bodyFit().defaultPhysics()));
}

void BodyActions::setKilograms(double wanted)
{
    m_context.document.edit(tr("Set Total Mass"), [&](Character& character) {
        return setTotalMass(character, m_context.stage.bodyFit(), wanted);
    });
}

QString BodyActions::massSummary() const
{
    const Character& character = m_context.document.character();
    const PerBone<BonePhysics> physics = physicsOf(character, m_context.stage.bodyFit().defaultPhysics());
    const auto bodies =
        std::ranges::count_if(includedBones(character), [&](BoneIndex bone) { return physics[bone].physicalized; });
    const double total = kilograms();
    const QString mass = total < 100 ? QLocale().toString(total, 'g', 3) : QLocale().toString(total, 'f', 0);
    return (bodies == 1 ? tr("%1 body, total mass %2 kg") : tr("%1 bodies, total mass %2 kg")).arg(bodies).arg(mass);
}

void BodyActions::showTable(BodyLayer layer)
{
    emit layerWanted(layer);
    QPointer<QDialog>& dialog = m_tables[toSize(layer)];
    const FitSource fit = [&stage = m_context.stage]() -> const BodyFit& { return stage.bodyFit(); };
    if (dialog && dialog->isVisible()) {
        dialog->raise();
    } else if (layer == BodyLayer::Display) {
        withGeometry([] {});
        dialog = new PropertiesDialog(m_context.document,
                                      {layer,
                                       tr("Display Properties"),
                                       tr("Hide Disabled"),
                                       displayColumns(fit, [this]() -> const BodyFit& { return fitToGeometry(); }),
                                       {autoCompute, mirrorDisplay},
                                       [] { return QString(); }},
                                      m_page);
    } else {
        dialog = new PropertiesDialog(m_context.document,
                                      {layer,
                                       tr("Physics Properties"),
                                       tr("Hide Unphysicalized"),
                                       physicsColumns(fit),
                                       {load, mirrorPhysics, limitsFromClips, resetLimits, resetAll},
                                       [this] { return massSummary(); }},
                                      m_page);
    }
    dialog->installEventFilter(this);
    dialog->show();
    dialog->activateWindow();
}

bool BodyActions::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    const auto* key = type == QEvent::KeyPress ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    if (key != nullptr && key->key() == Qt::Key_Escape && !m_ragdollReset.isNull() && m_ragdollReset->isEnabled()) {
        m_ragdollReset->trigger();
        return true;
    }
    if (type == QEvent::Show || type == QEvent::Hide || type == QEvent::Move || type == QEvent::Resize)
        QTimer::singleShot(0, this, &BodyActions::keepViewportClear);
    return QObject::eventFilter(watched, event);
}

/// A table across the foot of the window would hide the floor, where a ragdoll ends up, so the view moves above it.
void BodyActions::keepViewportClear()
{
    Viewport& viewport = m_context.viewport;
    const QRect view(viewport.mapToGlobal(QPoint()), viewport.size());
    int covered = 0;
    for (const QPointer<QDialog>& table : m_tables) {
        const QRect overlap = table && table->isVisible() ? table->frameGeometry() & view : QRect();
        if (overlap.width() > view.width() / 2 && overlap.top() > view.top() + view.height() * 2 / 5)
            covered = std::max(covered, view.bottom() - overlap.top());
    }
    viewport.setContentsMargins(0, 0, 0, covered);
}

std::vector<BoneIndex> BodyActions::selectedOrAll() const
{
    const std::vector<BoneIndex>& selected = m_context.document.selection().bones;
    return selected.empty() ? includedBones(m_context.document.character()) : selected;
}

void BodyActions::withGeometry(const std::function<void()>& then)
{
    const auto character = m_context.document.snapshot();
    if (!character->meshes.empty() ||
        (!character->sourceMissing && extensionOf(character->source.file) != gchaExtension)) {
        then();
        return;
    }
    const auto read = [character](const Progress& progress) {
        return readCharacter(character->source.file, progress).and_then([&](const Opened& opened) {
            Character meshed = *character;
            return relinkSource(meshed, opened.character).map([&](const Diagnostics&) { return meshed; });
        });
    };
    m_context.services.tasks.run(tr("Reading the geometry file"), this, read, [this, then](Result<Character> meshed) {
        if (!meshed || meshed->meshes.empty())
            m_context.document.tell(tr("No geometry can be read, so shapes are fitted to the bones' lengths."));
        m_withGeometry = meshed ? std::optional(std::move(*meshed)) : std::nullopt;
        then();
    });
}

const BodyFit& BodyActions::fitToGeometry()
{
    const Character& character = m_context.document.character();
    if (!character.meshes.empty() || !m_withGeometry || m_withGeometry->skeleton != character.skeleton)
        return m_context.stage.bodyFit();
    Character meshed = character;
    meshed.meshes = m_withGeometry->meshes;
    return m_geometryFit && m_geometryFit->suits(meshed) ? *m_geometryFit : m_geometryFit.emplace(meshed);
}

void BodyActions::fitDisplayShapes()
{
    m_context.document.edit(tr("Auto Compute Display Shapes"), [this](Character& character) {
        const PerBone<DisplayShape>& fitted = fitToGeometry().defaultDisplay();
        const BodyFit& fit = m_context.stage.bodyFit();
        for (const BoneIndex bone : selectedOrAll()) {
            if (const DisplayShape& now = fit.display(character, bone);
                now.autoCompute && now.shape == fitted[bone].shape)
                continue;
            DisplayShape& display = fit.ownDisplay(character, bone);
            display.autoCompute = true;
            display.shape = fitted[bone].shape;
        }
        return Status();
    });
}

void BodyActions::mirror(BodyLayer layer)
{
    m_context.document.edit(tr("Mirror Left to Right"), [&](Character& character) {
        return mirrorLeftToRight(character, m_context.stage.bodyFit(), layer, selectedOrAll());
    });
}

void BodyActions::loadPhysics()
{
    const auto file = chooseSource(m_page, tr("Load Physics"), m_context.document.file().parent_path());
    if (!file)
        return;
    const auto read = [file](const Progress& progress) { return openCharacter(*file, progress); };
    m_context.services.tasks.run(
        tr("Reading %1").arg(fromPath(file->filename())), this, read, [this](Result<Opened> opened) {
            Document& document = m_context.document;
            if (!opened) {
                document.refuse(opened.error());
                return;
            }
            const auto before = document.snapshot();
            LoadPhysicsDialog dialog(*before, opened->character, m_page);
            if (dialog.exec() == QDialog::Accepted && document.character().skeleton == before->skeleton)
                document.edit(tr("Load Physics"), [&](Character& character) {
                    return copyPhysics(character, opened->character, dialog.sources());
                });
        });
}

void BodyActions::takeLimitsFromClips()
{
    const auto measured = m_context.document.snapshot();
    const auto measure = [measured](const Progress& progress) {
        return rangeOfMotion(*measured, physicsOf(*measured), progress);
    };
    m_context.services.tasks.run(tr("Measuring the clips"), this, measure, [this, measured](const auto& ranges) {
        m_context.document.edit(tr("Limits from Clips"), [&](Character& character) -> Status {
            if (!ranges)
                return failure(ranges.error());
            if (character.skeleton != measured->skeleton)
                return refusal("the skeleton changed while its clips were being measured");
            for (const BoneIndex bone : ranges->indices())
                if (const auto& range = (*ranges)[bone])
                    setLimits(m_context.stage.bodyFit().ownPhysics(character, bone), *range);
            return {};
        });
    });
}

} // namespace rigwright
