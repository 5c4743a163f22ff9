#include "widgets/skin/skin_actions.hpp"

#include "core/formats/mesh/read_mesh_file.hpp"
#include "core/skin/auto_skin.hpp"
#include "core/skin/skin_edits.hpp"
#include "core/skin/smartskin_edits.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/background_edit.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/document/tasks.hpp"
#include "widgets/skin/skin_focus.hpp"
#include "widgets/window/file_dialogs.hpp"

#include <algorithm>

namespace rigwright {

SkinActions::SkinActions(const PageContext& context, SkinFocus& focus, QWidget* page)
    : QObject(page), m_context(context), m_focus(focus), m_page(page)
{
    addMeshCommands();
    m_menu << makeSeparator(this);
    addBoneCommands();
    m_menu << makeSeparator(this);
    addSmartskinCommands();
    connect(&context.stage, &Stage::changed, this, &SkinActions::updateAll); // It follows the document.
    connect(&context.document, &Document::selectionChanged, this, &SkinActions::updateAll);
    connect(&focus, &SkinFocus::changed, this, &SkinActions::updateAll);
    updateAll();
}

QAction* SkinActions::operator[](Command command) const
{
    return m_entries.at(toSize(command)).action;
}

QAction* SkinActions::add(const ActionSpec& spec, const std::function<void()>& run, Obstacle obstacle)
{
    QAction* action = makeAction(this, spec, [this, run, command = static_cast<Command>(m_entries.size())] {
        run();
        emit used(command);
    });
    m_entries.push_back({action, action->toolTip(), std::move(obstacle)});
    m_menu << action;
    return action;
}

QString SkinActions::needsMesh() const
{
    const auto mesh = m_focus.mesh();
    if (!mesh)
        return tr("Add a mesh first.");
    return std::ranges::count(m_context.document.character().meshes, *mesh, &Mesh::name) > 0
               ? QString()
               : tr("The mesh is missing.");
}

QString SkinActions::needsBones() const
{
    return m_context.document.selection().bones.empty() ? tr("Select a bone first.") : QString();
}

bool SkinActions::allSelectedHave(bool BoneSkinning::*flag) const
{
    const auto& bones = m_context.document.selection().bones;
    return !bones.empty() && std::ranges::all_of(bones, [&](BoneIndex bone) {
        return (*m_context.document.character().boneSettings[bone].skinning).*flag;
    });
}

void SkinActions::addMeshCommands()
{
    Document& document = m_context.document;
    const auto isAdded = [this, &document] {
        return findAddedMesh(document.character(), m_focus.mesh().value_or("")) != nullptr;
    };
    add(
        {"addMesh",
         tr("Add &Mesh…"),
         "add",
         {},
         tr("From an OBJ, FBX, glTF or Collada file, which the project links to.")},
        [this] { chooseMeshFile(false); }, [] { return QString(); });
    add(
        {"relinkMesh",
         tr("Re&link Mesh…"),
         "open",
         {},
         tr("Read it again, or from another file, keeping the work on it.")},
        [this] { chooseMeshFile(true); },
        [isAdded] { return isAdded() ? QString() : tr("Only a mesh that was added can be relinked."); });
    add(
        {"removeMesh", tr("Remo&ve Mesh"), "remove"},
        [this, &document] {
            document.edit(tr("Remove Mesh"),
                          [&](Character& character) { return removeMesh(character, *m_focus.mesh()); });
        },
        [this, isAdded] {
            const bool missing = m_focus.mesh() && !needsMesh().isEmpty();
            return isAdded() || missing ? QString() : tr("Only a mesh that was added can be removed.");
        });
    add(
        {"skinAutomatically",
         tr("Skin &Automatically"),
         "auto-map",
         {},
         tr("Fit a capsule to each bone that has none, and weight the mesh by the capsules.")},
        [this, &document] {
            editInBackground(
                document, m_context.services.tasks, tr("Skin Automatically"),
                [mesh = *m_focus.mesh()](Character& character) { return skinAutomatically(character, mesh); });
        },
        [this] { return needsMesh(); });
    add(
        {"useCapsules", tr("&Weight Mesh by Capsules"), {}, {}, tr("The capsules take over from the weights it has.")},
        [this, &document] {
            Weighting weighting = weightingOf(document.character(), *m_focus.mesh());
            weighting.origin = WeightOrigin::Falloff;
            document.edit(tr("Weight by Capsules"),
                          [&](Character& character) { return setWeighting(character, weighting); });
        },
        [this] { return needsMesh(); });
}

void SkinActions::addBoneCommands()
{
    Document& document = m_context.document;
    const auto addFlag = [&](const ActionSpec& spec, const QString& label, bool BoneSkinning::*flag) {
        const auto toggle = [this, &document, label, flag] {
            const bool on = !allSelectedHave(flag);
            document.edit(label, [&](Character& character) {
                return editBoneSkinning(character, document.selection().bones,
                                        [&](BoneSkinning& own) { own.*flag = on; });
            });
        };
        add(spec, toggle, [this] { return needsBones(); })->setCheckable(true);
    };
    addFlag({"hasFalloff", tr("Has &Falloff"), {}, {}, tr("The bone has a capsule that weights the skin round it.")},
            tr("Has Falloff"), &BoneSkinning::hasFalloff);
    addFlag({"booleanCutter",
             tr("&Boolean Cutter"),
             {},
             {},
             tr("The closed geometry that rides on the bone is cut out of the rest of the model.")},
            tr("Boolean Cutter"), &BoneSkinning::booleanCutter);
    add(
        {"fitCapsules",
         tr("F&it Capsules to Skin"),
         {},
         {},
         tr("Size the selected bones' capsules to the skin nearest them.")},
        [&document] {
            document.edit(tr("Fit Capsules"),
                          [&](Character& character) { return fitCapsules(character, document.selection().bones); });
        },
        [this] { return needsBones().isEmpty() ? needsMesh() : needsBones(); });
}

void SkinActions::addSmartskinCommands()
{
    Document& document = m_context.document;
    const Stage& stage = m_context.stage;
    const auto edit = [this, &document](const QString& label,
                                        const std::function<Status(Character&, std::size_t)>& change) {
        return [this, &document, label, change] {
            document.edit(label, [&](Character& character) { return change(character, *m_focus.smartskin()); });
        };
    };
    const auto key = [this, &document, &stage] {
        const auto smartskin = m_focus.smartskin();
        return smartskin ? keyAtPose(document.character(), stage.posed(), *smartskin) : std::nullopt;
    };
    const auto needsKey = [key] { return key() ? QString() : tr("Click a key first, to turn the bone to it."); };

    add(
        {"addSmartskin", tr("Add &Smartskin"), "add", {}, tr("Corrections that follow the selected bone's rotation.")},
        [this, &document] {
            const BoneIndex bone = document.selection().bones.front();
            if (document.edit(tr("Add Smartskin"), [&](Character& character) { return addSmartskin(character, bone); }))
                m_focus.setSmartskin(document.character().skin->smartskins.size() - 1);
        },
        [&document] { return document.selection().bones.size() == 1 ? QString() : tr("Select one bone first."); });
    add({"removeSmartskin", tr("&Remove Smartskin"), "remove"}, edit(tr("Remove Smartskin"), removeSmartskin),
        [this] { return m_focus.smartskin() ? QString() : tr("There is no smartskin."); });
    add({"addSmartKey", tr("Add Smartskin &Key"), "add", {}, tr("Hold the correction at this rotation as it is now.")},
        edit(tr("Add Smartskin Key"),
             [&stage](Character& character, std::size_t smartskin) {
                 return editKeyAtPose(character, stage.posed(), smartskin, [](SmartKey&) {});
             }),
        [this, &document, &stage, key] {
            const auto smartskin = m_focus.smartskin();
            const bool free = smartskin && canKeyPose(document.character(), stage.posed(), *smartskin) && !key();
            return free ? QString() : tr("Turn the bone away from rest and from its keys first.");
        });
    add({"clearSmartKey", tr("&Clear Smartskin Key"), "reset", {}, tr("Correct nothing at this rotation.")},
        edit(tr("Clear Smartskin Key"),
             [&stage](Character& character, std::size_t smartskin) {
                 return editKeyAtPose(character, stage.posed(), smartskin, [](SmartKey& own) {
                     own = {own.name, own.rotation};
                 });
             }),
        needsKey);
    add({"removeSmartKey", tr("R&emove Smartskin Key"), "remove"},
        edit(tr("Remove Smartskin Key"),
             [key](Character& character, std::size_t smartskin) { return removeKey(character, smartskin, *key()); }),
        needsKey);
}

void SkinActions::chooseMeshFile(bool relink)
{
    Document& document = m_context.document;
    const std::string old = m_focus.mesh().value_or("");
    const auto start = relink ? findAddedMesh(document.character(), old)->file : document.file().parent_path();
    const QString label = relink ? tr("Relink Mesh") : tr("Add Mesh");
    const auto chosen = chooseMesh(m_page, label, start);
    if (!chosen)
        return;
    const std::filesystem::path& file = *chosen;
    const auto take = [this, &document, relink, old, file, label](const Result<ReadMesh>& read) {
        std::string name = old;
        const bool done = document.edit(label, [&](Character& character) -> Status {
            if (!read)
                return failure(read.error());
            if (relink)
                return relinkMesh(character, old, file, read->content);
            return addMesh(character, file, read->content).map([&](const std::string& given) { name = given; });
        });
        if (done) {
            document.addNotes(read->warnings);
            m_focus.setMesh(name);
        }
    };
    m_context.services.tasks.run(
        tr("Reading %1").arg(fromPath(file.filename())), this,
        [file](const Progress& progress) { return readMeshFile(file, progress); }, take);
}

void SkinActions::updateAll()
{
    for (const Entry& entry : m_entries) {
        const QString obstacle = entry.obstacle();
        entry.action->setEnabled(obstacle.isEmpty());
        entry.action->setToolTip(obstacle.isEmpty() ? entry.tip : entry.tip + '\n' + obstacle);
    }
    (*this)[Command::HasFalloff]->setChecked(allSelectedHave(&BoneSkinning::hasFalloff));
    (*this)[Command::BooleanCutter]->setChecked(allSelectedHave(&BoneSkinning::booleanCutter));
}

} // namespace rigwright
