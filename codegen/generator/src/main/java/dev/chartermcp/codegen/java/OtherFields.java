package dev.chartermcp.codegen.java;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.codemodel.JClass;
import com.sun.codemodel.JCodeModel;
import com.sun.codemodel.JDefinedClass;
import com.sun.codemodel.JExpr;
import com.sun.codemodel.JExpression;
import com.sun.codemodel.JFieldVar;
import com.sun.codemodel.JMethod;
import com.sun.codemodel.JMod;
import dev.chartermcp.spi.HasOtherFields;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jsonschema2pojo.Schema;
import org.jsonschema2pojo.rules.Rule;

/** Makes a class carry the fields that its contract does not name, so that a read and a write lose nothing. */
record OtherFields(Class<?> valueType) implements Rule<JDefinedClass, JDefinedClass> {
    /** Jackson would take a field called like the accessor for a property of that name. */
    static final String FIELD = "$others";

    @Override
    public JDefinedClass apply(String name, JsonNode node, JsonNode parent, JDefinedClass owner, Schema context) {
        JCodeModel code = owner.owner();
        // Jackson works on the fields alone, since accessors hide the difference between null and absent.
        owner.annotate(JsonAutoDetect.class)
                .param("getterVisibility", Visibility.NONE)
                .param("isGetterVisibility", Visibility.NONE)
                .param("setterVisibility", Visibility.NONE);
        JClass type = code.ref(Map.class).narrow(String.class, valueType);
        JExpression empty = JExpr._new(code.ref(LinkedHashMap.class).narrow(String.class, valueType));
        JFieldVar field = owner.field(JMod.PRIVATE | JMod.FINAL, type, FIELD, empty);
        field.annotate(JsonAnyGetter.class);
        field.annotate(JsonAnySetter.class);
        JMethod accessor = owner._implements(HasOtherFields.class).method(JMod.PUBLIC, type, "otherFields");
        accessor.annotate(Override.class);
        accessor.body()._return(field);
        return owner;
    }
}
