package dev.chartermcp.codegen.handlers;

import dev.chartermcp.spi.CharterOperation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.Handle;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.core.type.MethodMetadata;
import org.springframework.core.type.classreading.MetadataReaderFactory;
import org.springframework.core.type.classreading.SimpleMetadataReaderFactory;

/** Finds the calls of generated clients in class files, those through a method reference included. */
final class CalledOperations {
    private static final Pattern CLIENT = Pattern.compile(".*/api/([^/]+)/client/[^/]+");
    private static final String MARK = CharterOperation.class.getName();

    private record Call(String owner, String method) {}

    private final MetadataReaderFactory readers;

    CalledOperations(ClassLoader classPath) {
        readers = new SimpleMetadataReaderFactory(classPath);
    }

    /** The classes under {@code root} that call each operation, by the name of its catalogue's package. */
    Map<String, Map<String, Set<String>>> in(Path root) throws IOException {
        Map<String, Map<String, Set<String>>> found = new TreeMap<>();
        for (Path file : CompiledClasses.filesUnder(root)) {
            var reader = new ClassReader(Files.readAllBytes(file));
            String caller =
                    StringUtils.substringBefore(reader.getClassName(), '$').replace('/', '.');
            for (Call call : callsIn(reader)) {
                Matcher client = CLIENT.matcher(call.owner());
                String operation = client.matches() ? operationOf(call) : null;
                if (operation != null) {
                    found.computeIfAbsent(client.group(1), absent -> new TreeMap<>())
                            .computeIfAbsent(operation, absent -> new TreeSet<>())
                            .add(caller);
                }
            }
        }
        return found;
    }

    private @Nullable String operationOf(Call call) throws IOException {
        for (MethodMetadata method : readers.getMetadataReader(call.owner().replace('/', '.'))
                .getAnnotationMetadata()
                .getAnnotatedMethods(MARK)) {
            if (method.getMethodName().equals(call.method())) {
                return method.getAnnotations().get(MARK).getString("value");
            }
        }
        return null;
    }

    private static List<Call> callsIn(ClassReader reader) {
        List<Call> calls = new ArrayList<>();
        var body = new MethodVisitor(SpringAsmInfo.ASM_VERSION) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
                calls.add(new Call(owner, name));
            }

            @Override
            public void visitInvokeDynamicInsn(String name, String type, Handle bootstrap, Object... arguments) {
                for (Object argument : arguments) {
                    if (argument instanceof Handle target) {
                        calls.add(new Call(target.getOwner(), target.getName()));
                    }
                }
            }
        };
        reader.accept(
                new ClassVisitor(SpringAsmInfo.ASM_VERSION) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String type, String signature, String[] exceptions) {
                        return body;
                    }
                },
                ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return calls;
    }
}
