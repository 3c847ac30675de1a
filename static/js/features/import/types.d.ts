/** The query of POST import. What is left out is guessed. */
interface ImportChoices {
  sheet?: string;
  encoding?: string;
  delimiter?: string;
  decimal?: string;
  header?: string;
  label?: number;
  features?: number[];
  positive?: string;
  negative?: string;
  training?: string[];
}

/** The reply of POST import/preview. POST import gives the same, with every point. */
interface ImportPreview {
  reading: {
    format: "text" | "workbook" | "libsvm" | "arff" | "matlab" | "scene" | null;
    sheets: string[];
    sheet: string | null;
    encoding: string | null;
    delimiter: string | null;
    decimal: string | null;
    header: number | null;
  };
  columns: { name: string; kind: string; cells: string[] }[];
  lines: number[];
  label: number | null;
  features: number[];
  feature_names: string[];
  spreads: number[];
  classes: string[];
  class_counts: number[];
  positive: string | null;
  negatives: string[];
  points: number[][];
  labels: Label[];
  point_count: number;
  skipped: { line: number; message: Message }[];
  skipped_count: number;
  notes: Message[];
  problem: Message | null;
}

/** How the imported points are first plotted and fitted. */
type ImportLook = Pick<Scene, "features" | "fit_on"> & { standardize: boolean };
