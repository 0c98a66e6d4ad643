using System;
using System.Collections.Generic;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>
    /// How to read a Tiled or LDtk file. The rules are those of <c>watchkeep import</c>, such as "layer:WallRules".
    /// </summary>
    public sealed unsafe class ImportDef
    {
        private WkImportDef native;

        /// <summary>The settings with which a map is read by convention.</summary>
        public ImportDef()
        {
            WkImportDef defaults;
            Results.Check(wk_init_import_def(&defaults, (nuint)sizeof(WkImportDef)));
            native = defaults;
        }

        /// <summary>
        /// Gives the bytes of a tileset, template or level by its path from the file's folder, or null if there is
        /// none.
        /// </summary>
        public Func<string, byte[]?>? ReadFile { get; set; }

        /// <summary>
        /// Rules for the cells that are walls. With no rules, walls are looked for under an obvious name.
        /// </summary>
        public IList<string> WallRules { get; } = new List<string>();

        /// <summary>If there are any of these rules, every cell that none of them marks is a wall.</summary>
        public IList<string> FloorRules { get; } = new List<string>();

        /// <summary>What the objects of a class or name are for, such as ("Orc", "guard").</summary>
        public IList<(string Name, string Purpose)> Purposes { get; } = new List<(string, string)>();

        /// <summary>The files beside a Tiled world that finds its maps by patterns.</summary>
        public IList<string> FileNames { get; } = new List<string>();

        /// <summary>Which level of an LDtk project or map of a Tiled world.</summary>
        public string? Level { get; set; }

        /// <summary>The path of the <c>.tiled-project</c> whose classes give default properties.</summary>
        public string? Project { get; set; }

        /// <summary>How the levels of a world are read.</summary>
        public WorldLayout WorldLayout
        {
            get => (WorldLayout)native.world_layout;
            set => native.world_layout = (WkWorldLayout)value;
        }

        /// <summary>Each tile becomes this many cells each way, which keeps thin walls.</summary>
        public int? Subdivision
        {
            get => Numbers.OrNull(native.subdivision);
            set => native.subdivision = Numbers.OrNone(value, nameof(Subdivision));
        }

        internal WkImportDef ToNative(Arena arena, WkFiles files)
        {
            WkImportDef result = native;
            result.files = files;
            result.wall_rules = arena.Texts(WallRules, nameof(WallRules));
            result.wall_rule_count = (nuint)WallRules.Count;
            result.floor_rules = arena.Texts(FloorRules, nameof(FloorRules));
            result.floor_rule_count = (nuint)FloorRules.Count;
            result.file_names = arena.Texts(FileNames, nameof(FileNames));
            result.file_name_count = (nuint)FileNames.Count;
            result.level = arena.TextOrNull(Level, nameof(Level));
            result.project = arena.TextOrNull(Project, nameof(Project));
            result.purposes = arena.Allocate<WkPurpose>(Purposes.Count);
            result.purpose_count = (nuint)Purposes.Count;
            for (int index = 0; index < Purposes.Count; index++)
            {
                result.purposes[index].name = arena.Text(Purposes[index].Name, nameof(Purposes));
                result.purposes[index].purpose = arena.Text(Purposes[index].Purpose, nameof(Purposes));
            }
            return result;
        }
    }
}
