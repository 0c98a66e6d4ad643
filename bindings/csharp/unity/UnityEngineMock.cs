// The few declarations of Unity that the README's script uses or must not clash with. CI compiles the
// script against them, which checks its calls of Watchkeep and nothing about Unity.
namespace UnityEngine
{
    public class MonoBehaviour
    {
        public Transform transform;
    }

    public class Transform
    {
        public Vector3 position;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public static class Time
    {
        public static float fixedDeltaTime;
    }

    public static class Debug
    {
        public static void Log(object message) { }
    }

    public struct Vector2 { }

    public class Grid { }

    public class Terrain { }

    public class Event { }

    public class Collider { }
}
