package dev.chartermcp.codegen.java;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.codemodel.CodeWriter;
import com.sun.codemodel.JClass;
import com.sun.codemodel.JCodeModel;
import com.sun.codemodel.JDefinedClass;
import com.sun.codemodel.JPackage;
import dev.chartermcp.codegen.naming.DtoSet;
import dev.chartermcp.codegen.naming.JavaKind;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.Marks;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jsonschema2pojo.DefaultGenerationConfig;
import org.jsonschema2pojo.Jackson3Annotator;
import org.jsonschema2pojo.SchemaGenerator;
import org.jsonschema2pojo.SchemaMapper;
import org.jsonschema2pojo.SchemaStore;
import org.jsonschema2pojo.rules.Rule;
import org.jsonschema2pojo.rules.RuleFactory;
import tools.jackson.databind.JsonNode;

/** Runs jsonschema2pojo over a {@link DtoSet}. */
final class DtoEmitter {
    private DtoEmitter() {}

    static void emit(DtoSet dtos, String packageName, Sources sources) {
        for (Schema schema : dtos.classes()) {
            JCodeModel code = new JCodeModel();
            String name = JavaKind.className(schema);
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            try {
                new SchemaMapper(new Rules(schema), new SchemaGenerator())
                        .generate(
                                code,
                                name,
                                packageName,
                                DtoSet.describe(schema, packageName).toString());
                if (!schema.description().isBlank()) {
                    code._getClass(packageName + "." + name).javadoc().append(Javadoc.of(schema.description()));
                }
                code.build(new InMemory(text));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            sources.add(packageName, name, text.toString(UTF_8));
        }
    }

    private static final class Rules extends RuleFactory {
        private final Schema schema;
        private final Map<String, JClass> referenced = new HashMap<>();

        Rules(Schema schema) {
            super(new Settings(schema), new Jackson3Annotator(new Settings(schema)), new SchemaStore());
            this.schema = schema;
        }

        @Override
        public Rule<JDefinedClass, JDefinedClass> getPropertyRule() {
            return new Accessors(
                    this,
                    name -> Javadoc.of(
                            requireNonNull(schema.properties().get(name)).description()),
                    referenced);
        }

        @Override
        public Rule<JDefinedClass, JDefinedClass> getAdditionalPropertiesRule() {
            return new OtherFields(JsonNode.class);
        }
    }

    private static final class Settings extends DefaultGenerationConfig {
        private final Schema schema;

        Settings(Schema schema) {
            this.schema = schema;
        }

        /** What is printed may reach a log, so it leaves out secrets, and fields that nobody has looked at. */
        @Override
        public String[] getToStringExcludes() {
            Map<String, String> members = Names.members(schema.properties().keySet());
            Stream<String> secrets = schema.properties().entrySet().stream()
                    .filter(property -> property.getValue().marked(Marks.SECRET))
                    .map(property -> members.get(property.getKey()));
            return Stream.concat(secrets, Stream.of(OtherFields.FIELD)).toArray(String[]::new);
        }

        @Override
        public boolean isIncludeGeneratedAnnotation() {
            return false;
        }
    }

    private static final class InMemory extends CodeWriter {
        private final OutputStream text;

        InMemory(OutputStream text) {
            this.text = text;
            encoding = UTF_8.name();
        }

        @Override
        public OutputStream openBinary(JPackage owner, String fileName) {
            return text;
        }

        @Override
        public void close() {}
    }
}
