package dev.chartermcp.codegen.naming;

import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Names;
import java.util.List;

/** The simple names of generated interfaces. */
public final class InterfaceNames {
    public static final String CLIENT_SUFFIX = "Client";
    public static final String SERVER_SUFFIX = "Api";

    private InterfaceNames() {}

    /** The one that the tool's handler implements. */
    public static String of(ToolContract tool) {
        return Names.type(tool.name()) + "Tool";
    }

    /** The client and the server interface of a tag. A DTO of either name could not be imported into them. */
    public static List<String> ofTag(String tag) {
        return List.of(Names.type(tag) + CLIENT_SUFFIX, Names.type(tag) + SERVER_SUFFIX);
    }
}
