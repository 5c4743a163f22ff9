#include "core/io/gcha/write_assets.hpp"

#include "core/base/paths.hpp"
#include "core/io/gcha/layout.hpp"
#include "core/io/import/find_linked_file.hpp"
#include "core/io/import/text.hpp"
#include "core/io/linked_files.hpp"
#include "core/io/save_character.hpp"
#include "core/skin/skinning.hpp"

#include <fmt/format.h>

#include <set>

namespace rigwright::gcha {
namespace {

namespace fs = std::filesystem;

class AssetWriter {
public:
    AssetWriter(Output& output, const Input& carried, const Character& character, const fs::path& file)
        : m_output(output), m_carried(carried), m_character(character), m_file(file), m_top(output.character())
    {
    }

    Diagnostics run()
    {
        for (const char* list : assetLists)
            m_top.append_child(list);
        const bool fromGcha = extensionOf(m_character.source.file) == gchaExtension;
        if (fromGcha || !m_carried.items(m_carried.character(), "meshAssets").empty())
            keepLists();
        else
            makeLists();

        if (fromGcha)
            moveLinks();
        else if (!m_character.meshes.empty())
            nameSource();
        else if (m_character.source.missing)
            warn("the source is missing, so its meshes are not listed");
        return std::move(m_warnings);
    }

private:
    void warn(std::string cause) { m_warnings.push_back(warning({.file = m_file, .cause = std::move(cause)})); }

    Xml pushObject(const char* list) { return m_output.object(push(m_top.child(list))); }

    void addEmptyCloth(Xml mesh) { add(m_output.object(mesh.append_child("clothAsset")), "filename", ""); }

    void keepLists()
    {
        for (const char* list : assetLists)
            Output::keep(m_top, m_carried.character(), {list});
        for (const Xml mesh : m_top.child("meshAssets").children("element"))
            if (!mesh.first_child().empty() && mesh.child("clothAsset").empty())
                addEmptyCloth(mesh);
        if (extensionOf(m_character.source.file) == gchaExtension)
            return;
        std::set<std::string> listed;
        for (const Xml mesh : m_carried.items(m_carried.character(), "meshAssets"))
            listed.insert(textOf(mesh.child("name")));
        for (const Mesh& mesh : m_character.meshes)
            if (listed.insert(mesh.name).second)
                warn(fmt::format("mesh '{}' is left out, since the lists of the .gcha that was opened lack it",
                                 mesh.name));
    }

    /// One group that wears every mesh, and a shading group for each material.
    void makeLists()
    {
        std::map<std::string, std::set<MaterialIndex>> meshes;
        for (const Mesh& mesh : m_character.meshes)
            if (auto& materials = meshes[mesh.name]; mesh.material)
                materials.insert(*mesh.material);
        if (!meshes.empty())
            makeGroup(meshes.size());
        for (const auto& [name, materials] : meshes) {
            Xml mesh = pushObject("meshAssets");
            add(mesh, "name", name);
            const Xml groups = mesh.append_child("shadingGroups");
            for (const MaterialIndex material : materials)
                set(push(groups), material);
            mesh.append_child("excludedAssets");
            addEmptyCloth(mesh);
        }
        for (const Material& material : m_character.materials) {
            Xml group = pushObject("shadingGroups");
            add(group, "name", material.name);
            group.append_child("shaderAssets");
            group.append_child("shaderAttributes");
        }
        Xml rendering = pushObject("renderingTypes");
        add(rendering, "name", "default");
        rendering.append_child("weightOverrides");
        add(rendering, "parentRenderingType", -1);
    }

    void makeGroup(std::size_t meshes)
    {
        set(push(m_top.child("mainAssetGroups")), 0);
        Xml group = pushObject("allAssetGroups");
        add(group, "name", m_character.name);
        const Xml children = group.append_child("children");
        for (std::size_t mesh = 0; mesh < meshes; ++mesh) {
            const Xml child = m_output.object(push(children));
            add(child, "meshAssetIdx", mesh);
            add(child, "assetGroupIdx", -1);
        }
        group.append_child("weights");
        group.append_child("excludedAssets");
    }

    /// A relative path that led to a file from the old .gcha must lead to it from the new one.
    void moveLinks()
    {
        for (const Xml asset : m_top.child("geometryAssets").children("element")) {
            const std::string link = textOf(asset.child("filename"));
            if (isRemote(link))
                continue;
            const fs::path geometry = followLink(m_character.source.file, link);
            std::error_code ignored;
            if (fs::exists(geometry, ignored) && followLink(m_file, link) != geometry)
                asset.child("filename").attribute("value") = repairName(linkFrom(m_file, geometry)).c_str();
        }
    }

    void nameSource()
    {
        const ModelPose rest = toModel(m_character.skeleton, restPose(m_character.skeleton));
        Bounds bounds;
        for (const Mesh& mesh : m_character.meshes)
            for (const Vec3& position : skinnedPositions(mesh, rest, Affine::Identity()))
                if (position.allFinite())
                    bounds.extend(position);

        Xml asset = m_top.child("geometryAssets").child("element");
        if (asset.empty())
            asset = pushObject("geometryAssets");
        asset.remove_child("filename");
        asset.remove_child("halfExtents");
        set(asset.prepend_child("halfExtents"), bounds.isEmpty() ? Vec3::Zero() : Vec3(bounds.sizes() / 2));
        set(asset.prepend_child("filename"), linkFrom(m_file, m_character.source.file));
        if (extensionOf(m_character.source.file) != ".fbx")
            warn(fmt::format("its geometry file is {}, but Golaem needs an FBX with the same bones and mesh names",
                             toUtf8(m_character.source.file.filename())));
    }

    Output& m_output;
    const Input& m_carried;
    const Character& m_character;
    const fs::path& m_file;
    Xml m_top;
    Diagnostics m_warnings;
};

} // namespace

Diagnostics writeAssets(Output& output, const Input& carried, const Character& character, const fs::path& file)
{
    return AssetWriter(output, carried, character, file).run();
}

} // namespace rigwright::gcha
