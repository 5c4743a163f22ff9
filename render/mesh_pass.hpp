#pragma once

#include "render/scene.hpp"

#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLShaderProgram>

#include <map>

class QOpenGLTexture;

namespace rigwright {

class Camera;

/// Skins and draws a character's meshes on the GPU. Its context must be current for the whole of its life.
class MeshPass : private QOpenGLFunctions_3_3_Core {
public:
    MeshPass();
    ~MeshPass() override;
    MeshPass(const MeshPass&) = delete;
    MeshPass& operator=(const MeshPass&) = delete;

    /// Returns the driver's complaint, or nothing on success.
    [[nodiscard]] std::optional<QString> initialize();

    /// Uploads what is new in the scene, and frees what it no longer holds. Call it before drawing.
    void prepare(const Scene& scene);
    void draw(const Scene& scene, const Camera& camera);
    /// The meshes flattened on to the ground.
    void drawShadow(const Scene& scene, const Camera& camera);

private:
    struct GpuMesh;
    enum class Shading { Lit, Flat, Shadow };

    void upload(GpuMesh& gpu);
    static void uploadShape(GpuMesh& gpu);
    void drawMeshes(const Scene& scene, const Camera& camera, Shading shading, const QColor& tint);
    void bindMaterial(const Material& material);

    QOpenGLShaderProgram m_program;
    std::vector<std::unique_ptr<GpuMesh>> m_meshes; ///< One for each of the character's.
    std::map<std::shared_ptr<const Texture>, std::unique_ptr<QOpenGLTexture>> m_textures; ///< Null if undecodable.
};

} // namespace rigwright
