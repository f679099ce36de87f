// Dear ImGui, and every difference between its versions from 1.86 to 1.92 that lifescope meets.
#pragma once

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_stdlib.h>

#include <array>
#include <bit>
#include <cstdint>

namespace lifescope::compat {

inline ImTextureID textureId(unsigned glTexture) {
#if IMGUI_VERSION_NUM >= 19140
  return glTexture;
#else
  return std::bit_cast<ImTextureID>(std::uintptr_t{glTexture});
#endif
}

/// Gives the pointer to ImGui. Call it after the backend's `NewFrame`, which before 1.87 takes the
/// pointer as it is now, and not as it was at a click.
inline void setPointer(ImVec2 position, const std::array<bool, 3>& buttons) {
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;  // InputQueue does that.
  io.AddMousePosEvent(position.x, position.y);
  for (int i = 0; i < 3; ++i) io.AddMouseButtonEvent(i, buttons.at(i));
#else
  io.MousePos = position;
  for (int i = 0; i < 3; ++i) io.MouseDown[i] = buttons.at(i);
#endif
}

/// The size to ask for so that text is `size` units high, when a unit is `pixelsPerUnit` pixels.
inline float fontSizeFor(float size, [[maybe_unused]] float pixelsPerUnit) {
#if IMGUI_VERSION_NUM >= 19200
  return size;
#else
  ImGui::GetIO().FontGlobalScale = 1 / pixelsPerUnit;
  return size * pixelsPerUnit;
#endif
}

/// Call it after changing the fonts, between the OpenGL backend's `NewFrame` and ImGui's.
inline void uploadFonts() {
#if IMGUI_VERSION_NUM < 19200
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

inline bool isEnterDown() {
#if IMGUI_VERSION_NUM >= 18700
  return ImGui::IsKeyDown(ImGuiKey_Enter) || ImGui::IsKeyDown(ImGuiKey_KeypadEnter);
#else
  return ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Enter)) ||
         ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_KeyPadEnter));
#endif
}

/// Whether the key went down in this frame, or repeats because it is held.
inline bool wasPressed(ImGuiKey key) {
#if IMGUI_VERSION_NUM >= 18700
  return ImGui::IsKeyPressed(key);
#else
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
#endif
}

inline bool isEscapeDown() {
#if IMGUI_VERSION_NUM >= 18700
  return ImGui::IsKeyDown(ImGuiKey_Escape);
#else
  return ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Escape));
#endif
}

/// `kRead` must give text that lasts until its next call.
template <const char* (*kRead)()>
void setClipboardReader() {
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = [](ImGuiContext*) { return kRead(); };
#else
  ImGui::GetIO().GetClipboardTextFn = [](void*) { return kRead(); };
#endif
}

template <void (*kWrite)(const char*)>
void setClipboardWriter() {
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
    kWrite(text);
  };
#else
  ImGui::GetIO().SetClipboardTextFn = [](void*, const char* text) { kWrite(text); };
#endif
}

/// Makes a list of our own ready for shapes and text.
inline void beginDrawList(ImDrawList& list) {
  list._ResetForNewFrame();
#if IMGUI_VERSION_NUM >= 19200
  list.PushTexture(ImGui::GetIO().Fonts->TexRef);
#else
  list.PushTextureID(ImGui::GetIO().Fonts->TexID);
#endif
}

/// Draws the part of `list` from `corner` to whatever OpenGL draws to now.
inline void renderDrawList(ImDrawList& list, ImVec2 corner, ImVec2 size, float pixelsPerUnit) {
  ImDrawData data;
  data.Valid = true;
  data.DisplayPos = corner;
  data.DisplaySize = size;
  data.FramebufferScale = {pixelsPerUnit, pixelsPerUnit};
#if IMGUI_VERSION_NUM >= 18980
  data.AddDrawList(&list);
#else
  ImDrawList* only = &list;
  data.CmdLists = &only;
  data.CmdListsCount = 1;
#endif
#if IMGUI_VERSION_NUM >= 19200
  data.Textures = &ImGui::GetPlatformIO().Textures;
#endif
  ImGui_ImplOpenGL3_RenderDrawData(&data);
}

inline void pushFont(ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
  ImGui::PushFont(font, font->LegacySize);
#else
  ImGui::PushFont(font);
#endif
}

}  // namespace lifescope::compat
