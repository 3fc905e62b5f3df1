package options

// FirstSteps is what the banner suggests. It ends in a false positive.
var FirstSteps = []string{"new demo m=32 k=3", "add ant bee cow", "check ant owl panda"}
