using System;

namespace Fabric.Editor
{
    /// <summary>Says that a request cannot be done, and promises that nothing was saved.</summary>
    sealed class Refusal : Exception
    {
        /// <summary>Set if the project lacks something, and the request is not at fault.</summary>
        public bool Absent { get; set; }

        public Refusal(string message) : base(message) { }
    }
}
