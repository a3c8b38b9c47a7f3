mod.add("modes", "storm", { title = "METEOR STORM", scene = "storm" })
