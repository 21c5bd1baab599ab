package dev.cloche.internal.value;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.cloche.Description;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.exc.InvalidDefinitionException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.introspect.ClassIntrospector;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.util.TokenBuffer;

/** A copy of the application's mapper of Jackson 3. It follows {@link Jackson2}, step for step. */
final class Jackson3 implements Mapper {
  private static final ObjectMapper PLAIN = new ObjectMapper();

  private final ObjectMapper mapper;
  private final ObjectMapper argumentMapper;

  private Jackson3(ObjectMapper given) {
    mapper =
        given
            .rebuild()
            .addModule(new Guards())
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();
    argumentMapper =
        mapper
            .rebuild()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .build();
  }

  static Mapper copyOf(Object objectMapper) {
    return new Jackson3((ObjectMapper) objectMapper);
  }

  @Override
  public @Nullable Object toPlain(Object value) {
    try (TokenBuffer tokens = TokenBuffer.forGeneration()) {
      mapper.writeValue(tokens, value);
      return PLAIN.readerFor(Object.class).readValue(tokens);
    } catch (JacksonException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  @Override
  public @Nullable Object read(@Nullable Object plain, Type type, boolean isArgument)
      throws Misfit {
    try (TokenBuffer tokens = TokenBuffer.forGeneration()) {
      PLAIN.writeValue(tokens, plain);
      return (isArgument ? argumentMapper : mapper)
          .readerFor(mapper.constructType(type))
          .readValue(tokens);
    } catch (InvalidDefinitionException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    } catch (JacksonException e) {
      throw new Misfit(
          e.getOriginalMessage(),
          e,
          e.getPath().stream().map(step -> Misfit.step(step.getPropertyName(), step.getIndex())),
          e instanceof MismatchedInputException wrong
              ? requireNonNullElse(wrong.getTargetType(), Object.class)
              : null,
          e instanceof UnrecognizedPropertyException unknown
              ? unknown.getKnownPropertyIds()
              : null);
    }
  }

  @Override
  public List<Mapping.Property> propertiesOf(Class<?> type) {
    ClassIntrospector classes = mapper.serializationConfig().classIntrospectorInstance();
    JavaType resolved = mapper.constructType(type);
    return classes
        .introspectForSerialization(resolved, classes.introspectClassAnnotations(resolved))
        .findProperties()
        .stream()
        .filter(BeanPropertyDefinition::couldSerialize)
        .map(
            one ->
                Mapping.Property.of(
                    one.getName(),
                    one.getAccessor().getMember(),
                    one.getAccessor().getAnnotation(Description.class),
                    one.couldDeserialize()))
        .toList();
  }

  private static final class Guards extends SimpleModule {
    private static final long serialVersionUID = 1;

    @Override
    public void setupModule(SetupContext context) {
      context.insertAnnotationIntrospector(new VersionCheck());
      context.addDeserializerModifier(
          new ValueDeserializerModifier() {
            @Override
            public ValueDeserializer<?> modifyDeserializer(
                DeserializationConfig config,
                BeanDescription.Supplier type,
                ValueDeserializer<?> reader) {
              return TimeForms.covers(type.getBeanClass()) && TimeForms.isStock(reader)
                  ? new TextOnly(reader, false)
                  : reader;
            }
          });
    }
  }

  private static final class VersionCheck extends NopAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable Object findSerializer(MapperConfig<?> config, Annotated annotated) {
      if (annotated instanceof AnnotatedClass) {
        JacksonAnnotations.refuseIgnored(
            annotated.getRawType(),
            JacksonAnnotations.OF_JACKSON_3,
            JacksonAnnotations.OF_JACKSON_2);
      }
      return null;
    }

    @Override
    public @Nullable Object findKeySerializer(MapperConfig<?> config, Annotated annotated) {
      return findSerializer(config, annotated);
    }

    @Override
    public @Nullable Object findDeserializer(MapperConfig<?> config, Annotated annotated) {
      return findSerializer(config, annotated);
    }
  }

  private static final class TextOnly extends DelegatingDeserializer {
    private final boolean hasPattern;

    TextOnly(ValueDeserializer<?> reader, boolean hasPattern) {
      super(reader);
      this.hasPattern = hasPattern;
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> reader) {
      return new TextOnly(reader, hasPattern);
    }

    @Override
    public ValueDeserializer<?> createContextual(
        DeserializationContext context, BeanProperty property) {
      ValueDeserializer<?> reader = super.createContextual(context, property).getDelegatee();
      JsonFormat.Value format = findFormatOverrides(context, property, handledType());
      return TimeForms.isOverriddenBy(format) ? reader : new TextOnly(reader, format.hasPattern());
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context) {
      return parser.hasToken(JsonToken.VALUE_STRING)
              && TimeForms.fits(parser.getString(), hasPattern)
          ? super.deserialize(parser, context)
          : context.reportInputMismatch(
              handledType(), "must be " + TimeForms.describe(handledType()));
    }
  }
}
