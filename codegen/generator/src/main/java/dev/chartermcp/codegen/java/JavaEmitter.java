package dev.chartermcp.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.naming.DtoSet;
import dev.chartermcp.codegen.naming.InterfaceNames;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.spi.ToolHandler;
import java.util.List;
import javax.lang.model.element.Modifier;
import org.apache.commons.lang3.StringUtils;

/** The Java that Charter writes itself. Clients and server interfaces are openapi-generator's. */
public final class JavaEmitter {
    private JavaEmitter() {}

    /** DTOs and tool interfaces. */
    public static void api(CatalogueContract catalogue, Packages packages, Sources sources) {
        DtoEmitter.emit(DtoSet.ofTools(catalogue), packages.tools(catalogue), sources);
        DtoEmitter.emit(DtoSet.ofBackend(catalogue), packages.model(catalogue), sources);

        for (ToolContract tool : catalogue.unboundTools()) {
            sources.add(
                    packages.tools(catalogue),
                    TypeSpec.interfaceBuilder(InterfaceNames.of(tool))
                            .addJavadoc("$L\n", Javadoc.of(tool.description()))
                            .addModifiers(Modifier.PUBLIC)
                            .addSuperinterface(ParameterizedTypeName.get(
                                    ClassName.get(ToolHandler.class),
                                    className(packages.input(catalogue, tool)),
                                    className(packages.output(catalogue, tool))))
                            .build());
        }
    }

    /** The {@code NodeType} enum and a config class for each type. */
    public static void nodeTypes(List<NodeContract> nodes, Packages packages, Sources sources) {
        DtoEmitter.emit(DtoSet.ofNodes(nodes), packages.nodeTypes(), sources);
        TypeSpec.Builder type = TypeSpec.enumBuilder("NodeType")
                .addJavadoc("Every type of workflow node.\n")
                .addModifiers(Modifier.PUBLIC)
                .addField(String.class, "id", Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(String.class, "id")
                        .addStatement("this.id = id")
                        .build())
                .addMethod(MethodSpec.methodBuilder("id")
                        .addJavadoc("The name that graphs use, such as {@code rag.retrieve}.\n")
                        .addModifiers(Modifier.PUBLIC)
                        .returns(String.class)
                        .addStatement("return id")
                        .build());
        for (NodeContract node : nodes) {
            type.addEnumConstant(
                    Names.constant(node.type()),
                    TypeSpec.anonymousClassBuilder("$S", node.type())
                            .addJavadoc("$L\n", Javadoc.of(node.description()))
                            .build());
        }
        sources.add(packages.nodeTypes(), type.build());
    }

    private static ClassName className(String qualified) {
        return ClassName.get(
                StringUtils.substringBeforeLast(qualified, "."), StringUtils.substringAfterLast(qualified, "."));
    }
}
