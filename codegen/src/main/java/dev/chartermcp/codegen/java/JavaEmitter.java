package dev.chartermcp.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.spi.CatalogueModule;
import dev.chartermcp.spi.ToolHandler;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** The Java that each module is given. */
public final class JavaEmitter {
    private JavaEmitter() {}

    /** DTOs, tool interfaces, backend clients and server interfaces. */
    public static void api(CatalogueContract catalogue, Sources sources) {
        DtoEmitter.emit(DtoSet.ofTools(catalogue), sources);
        DtoEmitter.emit(DtoSet.ofBackend(catalogue), sources);
        HttpEmitter.emit(catalogue, sources);
        for (ToolContract tool : catalogue.unboundTools()) {
            sources.add(
                    Packages.tools(catalogue),
                    TypeSpec.interfaceBuilder(Packages.toolInterface(catalogue, tool))
                            .addJavadoc("$L\n", Javadoc.of(tool.description()))
                            .addModifiers(Modifier.PUBLIC)
                            .addSuperinterface(ParameterizedTypeName.get(
                                    ClassName.get(ToolHandler.class),
                                    Packages.input(catalogue, tool),
                                    Packages.output(catalogue, tool)))
                            .build());
        }
    }

    /** The class that ties a catalogue to its handlers, whose name is returned. */
    public static String module(CatalogueContract catalogue, Sources sources) {
        ClassName name = ClassName.get(Packages.server(catalogue), Names.type(catalogue.name()) + "Module");
        TypeName any = WildcardTypeName.subtypeOf(Object.class);
        ClassName handler = ClassName.get(CatalogueModule.Handler.class);
        CodeBlock entries = catalogue.unboundTools().stream()
                .map(tool -> CodeBlock.of(
                        "\n$T.entry($S, new $T<>($T.class, $T.class))",
                        Map.class,
                        tool.name(),
                        handler,
                        Packages.input(catalogue, tool),
                        Packages.handler(catalogue, tool)))
                .collect(CodeBlock.joining(","));
        TypeName value = ParameterizedTypeName.get(handler, any, any);
        sources.add(
                name.packageName(),
                TypeSpec.classBuilder(name)
                        .addJavadoc(
                                "A class that is missing here is a tool's handler: write it, or bind the tool to a backend operation.\n")
                        .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                        .addSuperinterface(CatalogueModule.class)
                        .addMethod(override("catalogue", ClassName.get(Catalogue.class))
                                .addStatement("return $T.load($S)", Catalogue.class, catalogue.name())
                                .build())
                        .addMethod(override(
                                        "handlers",
                                        ParameterizedTypeName.get(
                                                ClassName.get(Map.class), ClassName.get(String.class), value))
                                .addStatement(
                                        "return $T.<$T, $T>ofEntries($L)", Map.class, String.class, value, entries)
                                .build())
                        .build());
        return name.reflectionName();
    }

    /** The {@code NodeType} enum and a config class for each type. */
    public static void nodeTypes(List<NodeContract> nodes, Sources sources) {
        DtoEmitter.emit(DtoSet.ofNodes(nodes), sources);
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
        sources.add(Packages.NODE_TYPES, type.build());
    }

    private static MethodSpec.Builder override(String name, TypeName returns) {
        return MethodSpec.methodBuilder(name)
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .returns(returns);
    }
}
