package dev.chartermcp.codegen.java;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.codemodel.JClass;
import com.sun.codemodel.JCodeModel;
import com.sun.codemodel.JDefinedClass;
import com.sun.codemodel.JExpr;
import com.sun.codemodel.JExpression;
import com.sun.codemodel.JFieldVar;
import com.sun.codemodel.JMethod;
import com.sun.codemodel.JMod;
import com.sun.codemodel.JOp;
import com.sun.codemodel.JType;
import com.sun.codemodel.JVar;
import dev.chartermcp.codegen.naming.DtoSet;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jsonschema2pojo.Schema;
import org.jsonschema2pojo.SchemaStore;
import org.jsonschema2pojo.rules.Rule;
import org.jsonschema2pojo.rules.RuleFactory;
import org.jspecify.annotations.Nullable;

/**
 * Replaces jsonschema2pojo's rule for a property, which bakes in defaults and cannot tell null from absent.
 *
 * <p>A property that may be either is held in an {@code Optional} that is itself null when absent. Its getter stays
 * plain, and {@code hasX()} tells the two apart, which is also the presence check that MapStruct looks for.
 */
record Accessors(RuleFactory rules, UnaryOperator<String> descriptions, Map<String, JClass> referenced)
        implements Rule<JDefinedClass, JDefinedClass> {

    @Override
    public JDefinedClass apply(String name, JsonNode node, JsonNode parent, JDefinedClass owner, Schema context) {
        JCodeModel code = owner.owner();
        // The store remembers schemas by relative address, and each property starts from the same one.
        rules.setSchemaStore(new SchemaStore());
        JType type = shared(rules.getTypeRule()
                .apply(name, node, parent, owner, new Schema(null, node, null))
                .boxify());
        String member = node.get(DtoSet.MEMBER).asText();
        String suffix = StringUtils.capitalize(member);
        boolean required = node.get(DtoSet.REQUIRED).asBoolean();
        boolean nullable = node.get(DtoSet.NULLABLE).asBoolean();
        boolean threeStates = nullable && !required;

        JClass optional = code.ref(Optional.class);
        JFieldVar field = owner.field(JMod.PRIVATE, threeStates ? optional.narrow(type) : type, member);
        field.annotate(JsonProperty.class).param("value", name);
        if (nullable && required) {
            field.annotate(JsonInclude.class).param("value", JsonInclude.Include.ALWAYS);
        }
        JExpression held = JExpr.refthis(member);

        JMethod getter = owner.method(JMod.PUBLIC, type, "get" + suffix);
        getter.body()
                ._return(
                        threeStates
                                ? JOp.cond(
                                        held.eq(JExpr._null()),
                                        JExpr._null(),
                                        held.invoke("orElse").arg(JExpr._null()))
                                : held);
        if (!descriptions.apply(name).isEmpty()) {
            getter.javadoc().append(descriptions.apply(name));
        }
        if (!required) {
            owner.method(JMod.PUBLIC, code.BOOLEAN, "has" + suffix).body()._return(held.ne(JExpr._null()));
        }

        JMethod setter = owner.method(JMod.PUBLIC, code.VOID, "set" + suffix);
        JVar value = setter.param(type, member);
        setter.body()
                .assign(
                        JExpr.refthis(member),
                        threeStates ? optional.staticInvoke("ofNullable").arg(value) : value);

        JMethod fluent = owner.method(JMod.PUBLIC, owner, member);
        JVar given = fluent.param(type, member);
        fluent.body().invoke(setter).arg(given);
        fluent.body()._return(JExpr._this());

        if (nullable || !required) {
            Stream.of(getter, value, given).forEach(place -> place.annotate(Nullable.class));
        }
        return owner;
    }

    /** CodeModel takes two references to one class for a clash and qualifies both, which {@code @Nullable} cannot precede. */
    private JClass shared(JClass type) {
        JClass raw = referenced.computeIfAbsent(type.erasure().fullName(), name -> type.erasure());
        return type.isParameterized()
                ? raw.narrow(type.getTypeParameters().stream().map(this::shared).toList())
                : raw;
    }
}
