-- The classes of cocos2d-x that the engine lacks, by the feature that they belong to.
-- Those under "" belong to no one feature. A name that the engine has is passed over.

return {
  ["Cocos Studio files"] = [[
    cc.CSLoader ccs.ActionFadeFrame ccs.ActionFrame ccs.ActionManagerEx ccs.ActionMoveFrame ccs.ActionObject
    ccs.ActionRotationFrame ccs.ActionScaleFrame ccs.ActionTimeline ccs.ActionTimelineCache
    ccs.ActionTimelineData ccs.ActionTimelineNode ccs.ActionTintFrame ccs.AlphaFrame ccs.AnchorPointFrame
    ccs.AnimationData ccs.Armature ccs.ArmatureAnimation ccs.ArmatureData ccs.ArmatureDataManager
    ccs.ArmatureDisplayData ccs.BaseData ccs.BatchNode ccs.BlendFuncFrame ccs.Bone ccs.BoneData ccs.BoneNode
    ccs.ColorFrame ccs.ComAttribute ccs.ComAudio ccs.ComController ccs.ComExtensionData ccs.ComRender
    ccs.ContourData ccs.CustomGUIReader ccs.DisplayData ccs.DisplayManager ccs.EventFrame ccs.Frame
    ccs.FrameData ccs.GUIReader ccs.InnerActionFrame ccs.MovementBoneData ccs.MovementData
    ccs.ParticleDisplayData ccs.PlayableFrame ccs.PositionFrame ccs.RotationFrame ccs.RotationSkewFrame
    ccs.ScaleFrame ccs.SceneReader ccs.SkeletonNode ccs.SkewFrame ccs.Skin ccs.SpriteDisplayData ccs.TextureData
    ccs.TextureFrame ccs.Timeline ccs.Tween ccs.VisibleFrame ccs.ZOrderFrame
  ]],
  ["CocosBuilder files"] = [[
    cc.CCBAnimationManager cc.CCBProxy cc.CCBReader
  ]],
  ["Spine"] = [[
    sp.SkeletonAnimation sp.SkeletonRenderer
  ]],
  ["OrbitCamera"] = [[
    cc.ActionCamera cc.OrbitCamera
  ]],
  ["grid effects"] = [[
    cc.FadeOutBLTiles cc.FadeOutDownTiles cc.FadeOutTRTiles cc.FadeOutUpTiles cc.FlipX3D cc.FlipY3D cc.Grid3D
    cc.Grid3DAction cc.GridAction cc.GridBase cc.JumpTiles3D cc.Lens3D cc.Liquid cc.NodeGrid cc.PageTurn3D
    cc.ReuseGrid cc.Ripple3D cc.Shaky3D cc.ShakyTiles3D cc.ShatteredTiles3D cc.ShuffleTiles cc.SplitCols
    cc.SplitRows cc.StopGrid cc.TiledGrid3D cc.TiledGrid3DAction cc.TurnOffTiles cc.Twirl cc.Waves cc.Waves3D
    cc.WavesTiles3D
  ]],
  ["networking"] = [[
    cc.AssetsManager cc.AssetsManagerEx cc.Console cc.EventAssetsManagerEx cc.EventListenerAssetsManagerEx
    cc.Manifest cc.WebSocket cc.XMLHttpRequest ccexp.WebView
  ]],
  ["custom GL programs"] = [[
    cc.DrawPrimitives cc.GLNode cc.GLProgram cc.GLProgramCache cc.GLProgramState cc.Material cc.Pass
    cc.Properties cc.RenderState cc.Technique
  ]],
  ["3D"] = [[
    cc.AABB cc.AmbientLight cc.Animate3D cc.Animation3D cc.AttachNode cc.BaseLight cc.BillBoard cc.Bundle3D
    cc.Camera cc.CameraBackgroundBrush cc.CameraBackgroundColorBrush cc.CameraBackgroundDepthBrush
    cc.CameraBackgroundSkyBoxBrush cc.DirectionLight cc.DrawNode3D cc.Mesh cc.MotionStreak3D cc.NavMesh
    cc.NavMeshAgent cc.NavMeshObstacle cc.OBB cc.PUParticleSystem3D cc.ParticlePool cc.ParticleSystem3D
    cc.Physics3D6DofConstraint cc.Physics3DComponent cc.Physics3DConeTwistConstraint cc.Physics3DConstraint
    cc.Physics3DHingeConstraint cc.Physics3DObject cc.Physics3DPointToPointConstraint cc.Physics3DRigidBody
    cc.Physics3DShape cc.Physics3DSliderConstraint cc.Physics3DWorld cc.PhysicsSprite3D cc.PointLight cc.Ray
    cc.Skeleton3D cc.Skybox cc.SpotLight cc.Sprite3D cc.Sprite3DCache cc.Sprite3DMaterial cc.Terrain
    cc.TextureCube
  ]],
  [""] = [[
    cc.AsyncTaskPool cc.AtlasNode cc.AutoPolygon cc.Component cc.ComponentLua cc.ControlColourPicker
    cc.ControlHuePicker cc.ControlPotentiometer cc.ControlSaturationBrightnessPicker cc.ControlStepper
    cc.ControlSwitch cc.EventAcceleration cc.EventFocus cc.EventListenerFocus cc.Image cc.NotificationCenter
    cc.ParticleData cc.PolygonInfo cc.ProtectedNode cc.ScrollView cc.TMXLayerInfo cc.TMXMapInfo
    cc.TMXTilesetInfo cc.TableView cc.TableViewCell cc.TileMapAtlas cc.Timer ccexp.VideoPlayer
    ccui.AbstractCheckButton ccui.LayoutComponent ccui.PageView ccui.RadioButton ccui.RadioButtonGroup
    ccui.RelativeBox ccui.RichElement ccui.RichElementCustomNode ccui.RichElementImage ccui.RichElementNewLine
    ccui.RichElementText ccui.RichText ccui.TabControl ccui.TabHeader ccui.TextAtlas
  ]],
}
